import { SKILLS } from "../../instructions/instruction_files.ts";
import { suggestSkills } from "../../instructions/suggest_skills.ts";
import type { Database } from "../../state/database.ts";
import { promptKind } from "../../text/prompt_kind.ts";
import { redact } from "../../text/redact.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { statOf } from "../../vault/outgoing.ts";
import type { Work } from "./session.ts";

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

const MAX_PROMPTS = 5000;
const MAX_NAMES = 500;

/** Counts a rule or gate that fired. */
export function countFired({ db }: Work, kind: "rule" | "gate", name: string): void {
  db.run("INSERT INTO fired VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1", kind, name);
  db.run("DELETE FROM fired WHERE rowid <= (SELECT max(rowid) FROM fired) - ?", MAX_NAMES);
}

/** Notes a prompt. Its suggestions are worked out later, when nobody waits. */
export function notePrompt({ db, id, vault }: Work, prompt: string): void {
  const typed = promptKind(prompt) === "command" ? /[\w:.-]+/.exec(prompt)?.[0] : undefined;
  const text = !typed && statOf(`${vault.root}/${SKILLS}`) ? redact(prompt.slice(0, 20_000)) : null;
  db.transaction(() => {
    const row = db.run(
      "INSERT INTO prompts VALUES (NULL, ?, ?, ?, '[]', ?)",
      id,
      typed ? "command" : "request",
      text,
      JSON.stringify(typed ? [typed] : []),
    );
    db.run("DELETE FROM prompts WHERE id <= ?", row - MAX_PROMPTS);
  });
}

/** Notes that a skill was used for the session's latest prompt. */
export function noteSkill({ db, id }: Work, name: string): void {
  db.run(
    "UPDATE prompts SET used = json_insert(used, '$[#]', ?) WHERE id = (SELECT max(id) FROM prompts WHERE session = ?)",
    name,
    id,
  );
}

/** Replaces the text of noted prompts by what the router suggests for them. The prompt hook cannot write that down. */
export async function settlePrompts(db: Database, vault: Vault): Promise<void> {
  for (const { id, text } of db.all<PromptRow>("SELECT id, text FROM prompts WHERE text IS NOT NULL")) {
    const names = (await suggestSkills(vault, { text, kind: promptKind(text) })).map(({ name }) => name);
    db.run("UPDATE prompts SET text = NULL, suggested = ? WHERE id = ?", JSON.stringify(names), id);
  }
}

/** Adds it all up. */
export function readStats(db?: Database): Stats {
  const rows = (db?.all<PromptRow>("SELECT * FROM prompts") ?? []).map(({ kind, suggested, used }) => ({
    kind,
    suggested: new Set<string>(JSON.parse(suggested)),
    used: new Set<string>(JSON.parse(used)),
  }));
  const tally = (among: typeof rows, counts: (name: string) => boolean) => ({
    suggested: among.filter(({ suggested }) => [...suggested].some(counts)).length,
    used: among.filter(({ used }) => [...used].some(counts)).length,
    hits: among.filter(({ suggested, used }) => [...used].some((name) => counts(name) && suggested.has(name))).length,
  });
  const names = new Set(rows.flatMap(({ suggested, used }) => [...suggested, ...used]));
  return {
    prompts: rows.length,
    router: tally(rows.filter(({ kind }) => kind === "request"), () => true),
    skills: [...names].sort().map((name) => ({ name, ...tally(rows, (other) => other === name) })),
    fired: db?.all("SELECT * FROM fired ORDER BY kind DESC, count DESC") ?? [],
  };
}
