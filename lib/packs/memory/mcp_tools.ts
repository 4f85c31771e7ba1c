// What the MCP server's tools do. The names of their arguments are our API.
import * as v from "valibot";
import { decodeAnyPrompt } from "../../agents/adapters.ts";
import { findTranscript } from "../../agents/transcripts.ts";
import type { EventDetails } from "../../protocol/event.ts";
import { withinBudget } from "../../protocol/reply.ts";
import { wholeLimit } from "../../search/whole_limit.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { capture } from "./capture.ts";
import { describeHits } from "./recall.ts";
import { searchMemory } from "./search_memory.ts";
import { readMemory, writeMemory } from "./store/open_memory.ts";
import { learningName } from "./store/sources.ts";
import { summarize, summaryLines } from "./summarize.ts";

/** What the tools work on. */
export interface ServedMemory {
  vault: Vault;
  state: string;
  /** Tells the time of each call. */
  clock: () => Date;
}

/** A tool's answer, in words and perhaps as data. */
export interface ToolAnswer {
  text: string;
  data?: Record<string, unknown>;
}

// A client that calls a tool as a hook passes every argument as a string, and a missing one as "".
const numeric = v.optional(v.union([v.number(), v.string()]), "");
const text = v.optional(v.string(), "");

/** The arguments of the tools. The two that store a session take the same. */
export const TOOL_INPUTS = {
  search: v.object({ query: v.string(), limit: numeric, session_id: text }),
  learn: v.object({ text, content: text, category: text, confidence: numeric, session_id: text }),
  session: v.object({ session_id: v.string(), transcript_path: text, last_assistant_message: text }),
};

type Input<Tool extends keyof typeof TOOL_INPUTS> = v.InferOutput<typeof TOOL_INPUTS[Tool]>;

const DEFAULT_LIMIT = 5;

/** Searches the memory. With a session, it is as strict as recall. */
export function searchTool({ vault, state, clock }: ServedMemory, input: Input<"search">): ToolAnswer {
  const limit = wholeLimit(input.limit || DEFAULT_LIMIT);
  const options = { limit, now: clock(), except: input.session_id, strict: input.session_id !== "" };

  // Called as a hook, the tool gets every prompt.
  const { text: query, kind } = decodeAnyPrompt(input.query);
  if (kind === "machine" || kind === "assent") return { text: "", data: { hits: [] } };

  const hits = readMemory(state, (memory) => searchMemory(memory, query, options)) ?? [];
  // Claude Code gives the model a tool's data in place of its text.
  const data = hits.length > 0 ? { about: vault.messages.memory.recalled, hits } : { hits };
  return { text: withinBudget(describeHits(hits, vault.messages), vault.messages), data };
}

/** Stores a learning. */
export function learnTool({ vault, state, clock }: ServedMemory, input: Input<"learn">): ToolAnswer {
  const learning = {
    text: input.text || input.content,
    category: input.category || "note",
    confidence: input.confidence === "" ? 1 : Number(input.confidence),
    session: input.session_id || null,
    at: clock().getTime(),
  };
  const { id, isNew } = writeMemory(state, (memory) => memory.learn(learning));
  const words = vault.messages.memory;
  return { text: isNew ? words.storedAs(learningName(id)) : words.knownAs(learningName(id)) };
}

/** Stores what is new in a session, and gives its summary. */
export function summarizeTool(served: ServedMemory, input: Input<"session">): ToolAnswer {
  captureSession(served, input, { kind: "stop", answer: input.last_assistant_message, hasBackgroundWork: false });
  const summary = readMemory(served.state, (memory) => summarize(memory, input.session_id));
  return { text: summary ? summaryLines(summary, served.vault.messages).join("\n") : "" };
}

/** Stores the rest of a session, and closes it. */
export function sessionEndTool(served: ServedMemory, input: Input<"session">): ToolAnswer {
  captureSession(served, input, { kind: "end" });
  return { text: served.vault.messages.memory.sessionClosed };
}

/** A tool has no way but an error to tell that the transcript could not be read. The rest is stored by then. */
function captureSession({ vault, state, clock }: ServedMemory, input: Input<"session">, details: EventDetails): void {
  const sessionId = input.session_id;
  const transcriptPath = input.transcript_path || findTranscript(sessionId);
  const event = { sessionId, transcriptPath, turnId: "", cwd: "", fromSubagent: false, ...details };
  const { notices = [] } = capture({ event, vault, state, now: clock() });
  if (notices.length > 0) throw new Error(notices.join("\n"));
}
