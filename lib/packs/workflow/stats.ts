import { suggestSkills } from "../../instructions/mod.ts";
import { hasPack } from "../../protocol/mod.ts";
import type { Database } from "../../state/mod.ts";
import type { Unreadable } from "../../system/mod.ts";
import { type Prompt, promptKind, redact } from "../../text/mod.ts";
import type { Vault } from "../../vault/mod.ts";
import type { StepContext } from "./step_context.ts";

/** How the router and the rules have fared. */
export interface Stats {
  prompts: number;
  /** Requests for which a skill was suggested; those in which one was used; those in which a suggested one was. */
  router: { suggested: number; used: number; hits: number };
  skills: { name: string; suggested: number; used: number; hits: number }[];
  fired: { kind: "rule" | "gate"; name: string; count: number }[];
}

interface PromptRow {
  id: number;
  kind: string;
  text: string;
  suggested: string;
  used: string;
}

interface CountedPrompt {
  isRequest: boolean;
  suggested: string[];
  used: string[];
}

const MAX_PROMPTS = 5000;
const MAX_NAMES = 500;
/** The router reads no more of a prompt. */
const MAX_ROUTED_CHARACTERS = 20_000;
/**
 * The kind of a request that got no suggestion while skills could not be read. It is not counted. Its row stays, or a
 * skill that is used later in the turn would be put down to the prompt before.
 */
const UNROUTED = "unrouted";

/** Counts a rule or gate that fired. */
export function countFired({ db }: StepContext, kind: "rule" | "gate", name: string): void {
  db.run("INSERT INTO fired VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1", kind, name);
  db.run("DELETE FROM fired WHERE rowid <= (SELECT max(rowid) FROM fired) - ?", MAX_NAMES);
}

/** Notes a prompt. Its suggestions are worked out later, when nobody waits. */
export function notePrompt({ db, sessionId, vault }: StepContext, prompt: Prompt): void {
  const typedSkill = prompt.kind === "command" ? /[\w:.-]+/.exec(prompt.text)?.[0] : undefined;
  // Without the prompt pack, the router has suggested nothing.
  const wasRouted = prompt.kind === "request" && hasPack(vault, "prompt");
  const text = wasRouted ? redact(prompt.text.slice(0, MAX_ROUTED_CHARACTERS)) : null;
  const kind = typedSkill ? "command" : "request";
  const used = JSON.stringify(typedSkill ? [typedSkill] : []);
  db.transaction(() => {
    const id = db.run("INSERT INTO prompts VALUES (NULL, ?, ?, ?, '[]', ?)", sessionId, kind, text, used);
    db.run("DELETE FROM prompts WHERE id <= ?", id - MAX_PROMPTS);
  });
}

/** Notes that a skill was used for the session's latest prompt. */
export function noteSkill({ db, sessionId }: StepContext, name: string): void {
  db.run(
    "UPDATE prompts SET used = json_insert(used, '$[#]', ?) WHERE id = (SELECT max(id) FROM prompts WHERE session = ?)",
    name,
    sessionId,
  );
}

/** Replaces the text of noted prompts by what the router suggests for them. The prompt hook cannot write that down. */
export async function settlePrompts(db: Database, vault: Vault, skillFolders: readonly string[]): Promise<void> {
  for (const { id, text } of db.all<PromptRow>("SELECT id, text FROM prompts WHERE text IS NOT NULL")) {
    const unreadable: Unreadable[] = [];
    const skills = await suggestSkills(vault, { text, kind: promptKind(text) }, skillFolders, unreadable);
    const kind = skills.length === 0 && unreadable.length > 0 ? UNROUTED : "request";
    const suggested = JSON.stringify(skills.map(({ name }) => name));
    db.run("UPDATE prompts SET text = NULL, kind = ?, suggested = ? WHERE id = ?", kind, suggested, id);
  }
}

/** Adds it all up. Without a file, all is zero. */
export function readStats(db: Database | undefined): Stats {
  const rows = db?.all<PromptRow>("SELECT * FROM prompts WHERE kind != ?", UNROUTED) ?? [];
  const prompts = rows.map((row): CountedPrompt => ({
    isRequest: row.kind === "request",
    suggested: JSON.parse(row.suggested),
    used: JSON.parse(row.used),
  }));
  const names = new Set(prompts.flatMap(({ suggested, used }) => [...suggested, ...used]));
  return {
    prompts: prompts.length,
    router: tally(prompts.filter((prompt) => prompt.isRequest), () => true),
    skills: [...names].sort().map((name) => ({ name, ...tally(prompts, (skill) => skill === name) })),
    fired: db?.all("SELECT * FROM fired ORDER BY kind DESC, count DESC") ?? [],
  };
}

/** For how many prompts one of some skills was suggested, used, and both. */
function tally(prompts: CountedPrompt[], counts: (skill: string) => boolean): Stats["router"] {
  const isHit = ({ suggested, used }: CountedPrompt) =>
    used.some((skill) => counts(skill) && suggested.includes(skill));
  return {
    suggested: prompts.filter((prompt) => prompt.suggested.some(counts)).length,
    used: prompts.filter((prompt) => prompt.used.some(counts)).length,
    hits: prompts.filter(isHit).length,
  };
}
