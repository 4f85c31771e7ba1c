// The only module that imports the MCP SDK.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import project from "../../../deno.json" with { type: "json" };
import { decodePrompt } from "../../agents/claude/decode_text.ts";
import { withinBudget } from "../../protocol/reply.ts";
import { type Database, withDatabase } from "../../state/database.ts";
import { namesIn } from "../../system/look.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { statOf } from "../../vault/outgoing.ts";
import { capture } from "./capture.ts";
import { learn, learningName } from "./learnings.ts";
import { MEMORY } from "./memory_format.ts";
import { describeHits } from "./recall.ts";
import { search, wholeLimit } from "./search.ts";
import { summarize, summaryLines } from "./sessions.ts";

// A hook of type mcp_tool passes every argument as a string, and a missing one as "".
const numeric = v.optional(v.union([v.number(), v.string()]), "");
const text = v.optional(v.string(), "");
const sessionInput = toStandardJsonSchema(
  v.object({ session_id: v.string(), transcript_path: text, last_assistant_message: text }),
);

/** Serves the memory over MCP on stdio. `projects` is the folder in which the client keeps its transcripts. */
export function serve(vault: Vault, state: string, prefix: string, projects: string): void {
  const reading = <T>(work: (db: Database) => T) => withDatabase(state, MEMORY, { mode: "read" }, work);
  const result = (text: string) => ({ content: [{ type: "text" as const, text }] });
  function store(
    kind: "stop" | "end",
    input: { session_id: string; transcript_path: string; last_assistant_message: string },
  ): void {
    const transcriptPath = input.transcript_path || findTranscript(projects, input.session_id);
    const base = { sessionId: input.session_id, transcriptPath, turnId: "", cwd: "", fromSubagent: false };
    const event = { ...base, kind, answer: input.last_assistant_message, hasBackgroundWork: false };
    capture(vault, state, event, new Date());
  }

  serveStdio(() => {
    const server = new McpServer({ name: "vault-hooks-memory", version: project.version });
    server.registerTool(`${prefix}_search`, {
      description:
        "Searches past conversations and learnings; one hit a session. With session_id, leaves that session out and gives only plainly relevant hits.",
      inputSchema: toStandardJsonSchema(v.object({ query: v.string(), limit: numeric, session_id: text })),
    }, ({ query, limit, session_id }) => {
      const options = { limit: wholeLimit(limit || 5), now: new Date(), except: session_id, strict: session_id !== "" };
      const hits = /machine|assent/.test(decodePrompt(query).kind)
        ? []
        : reading((db) => search(db, query, options)) ?? [];
      return {
        ...result(withinBudget(describeHits(hits, vault.say), vault.messages)),
        structuredContent: { hits },
      };
    });
    server.registerTool(`${prefix}_learn`, {
      description: "Stores a fact for later sessions, unless it is known. The confidence is from 0 to 1.",
      inputSchema: toStandardJsonSchema(
        v.object({ text, content: text, category: text, confidence: numeric, session_id: text }),
      ),
    }, (input) => {
      const learning = {
        text: input.text || input.content,
        category: input.category || "note",
        confidence: Number(input.confidence === "" ? 1 : input.confidence),
        session: input.session_id || null,
        at: Date.now(),
      };
      const stored = withDatabase(state, MEMORY, { mode: "create" }, (db) => learn(db, learning));
      return result(`${stored?.isNew ? "Stored as" : "Already known as"} ${learningName(stored?.id ?? 0)}.`);
    });
    server.registerTool(`${prefix}_summarize`, {
      description: "Stores what is new in a session, which stays open, and gives its summary.",
      inputSchema: sessionInput,
    }, (input) => {
      store("stop", input);
      return result(reading((db) => summaryLines(summarize(db, input.session_id)))?.join("\n") ?? "");
    });
    server.registerTool(`${prefix}_session_end`, {
      description: "Stores the rest of a session and closes it.",
      inputSchema: sessionInput,
    }, (input) => {
      store("end", input);
      return result("Closed.");
    });
    return server;
  });
}

function findTranscript(projects: string, session: string): string {
  if (!/^[\w-]+$/.test(session)) return "";
  return namesIn(projects).map((name) => `${projects}/${name}/${session}.jsonl`).find(statOf) ?? "";
}
