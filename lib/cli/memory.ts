// The `memory` commands.
import { claudeFolder } from "../agents/claude/folders.ts";
import { reasonOf } from "../messages/localized_error.ts";
import { exportNotes, sessionText } from "../packs/memory/export_notes.ts";
import { forget as forgetTarget, type Target } from "../packs/memory/forget.ts";
import { importTranscript, transcriptsAt } from "../packs/memory/import_transcripts.ts";
import { learn as storeLearning, learningName } from "../packs/memory/learnings.ts";
import { type Learning, MEMORY } from "../packs/memory/memory_format.ts";
import { search as searchMemory, wholeLimit } from "../packs/memory/search.ts";
import { messagesOf, sessionIds, summarize } from "../packs/memory/sessions.ts";
import { type Access, type Database, withDatabase } from "../state/database.ts";
import { localDate } from "../system/local_date.ts";
import { nativePath, resolvePath } from "../system/paths.ts";
import { print } from "../system/stdio.ts";
import { oneLine } from "../text/one_line.ts";
import { table } from "../text/table.ts";
import type { Vault } from "../vault/open_vault.ts";
import { type ExitCode, show as present } from "./command.ts";
import { stateOf, type StateOptions } from "./state_of.ts";

async function withMemory<T>(
  options: StateOptions,
  mode: Access["mode"],
  work: (db: Database, vault: Vault) => T,
): Promise<T | undefined> {
  const { vault, state } = await stateOf(options);
  return withDatabase(state, MEMORY, { mode }, (db) => work(db, vault));
}

/** Searches the memory. */
export async function search(options: StateOptions & { limit: string }, ...words: string[]): Promise<ExitCode> {
  const limit = wholeLimit(options.limit);
  const hits =
    await withMemory(options, "read", (db) => searchMemory(db, words.join(" "), { limit, now: new Date() })) ?? [];
  const lines = hits.map(({ date, session, learning, text }) =>
    `${date}  ${oneLine(learning ?? session)}\n  ${oneLine(text)}`
  );
  present(options, { hits }, () => lines.join("\n") || "Nothing found.");
  return 0;
}

/** Shows sessions and learnings at a glance. */
export async function list(options: StateOptions): Promise<ExitCode> {
  const { sessions = [], learnings = [] } = await withMemory(options, "read", (db) => ({
    sessions: sessionIds(db).map((id) => summarize(db, id)),
    learnings: db.all<Learning>("SELECT * FROM learnings ORDER BY id DESC")
      .map(({ id, at, ...rest }) => ({ id: learningName(id), date: localDate(new Date(at)), ...rest })),
  })) ?? {};
  present(options, { sessions, learnings }, () =>
    [
      `${sessions.length} session(s)`,
      ...table(
        sessions.map((
          { id, date, status, turns, asked },
        ) => [oneLine(id), date, status, `${turns} turn(s)`, oneLine(asked, 60)]),
      ),
      `${learnings.length} learning(s)`,
      ...table(
        learnings.map((
          { id, date, category, confidence, text },
        ) => [id, date, oneLine(category), `${confidence}`, oneLine(text, 80)]),
      ),
    ].join("\n"));
  return 0;
}

/** Prints a session or a learning whole. */
export async function show(options: StateOptions, name: string): Promise<ExitCode> {
  const found = await withMemory(options, "read", (db) => {
    const target = lookUp(db, name);
    if ("session" in target) {
      const summary = summarize(db, target.session);
      const messages = messagesOf(db, summary.id).map(({ role, text, at }) => ({
        role,
        text,
        time: new Date(at).toISOString(),
      }));
      return {
        data: { ...summary, messages },
        text: `# ${summary.id} (${summary.date}, ${summary.status})\n\n${sessionText(db, summary.id)}`,
      };
    }
    const learning = db.get<Learning>("SELECT * FROM learnings WHERE id = ?", target.learning);
    return {
      data: learning,
      text: `# ${name} (${learning?.category}, confidence ${learning?.confidence})\n\n${learning?.text}`,
    };
  });
  if (!found) throw new Error("the memory is empty");
  present(options, found.data, () => found.text.replace(/[^\P{Cc}\n\t]/gu, ""));
  return 0;
}

/** Stores a learning. */
export async function learn(
  options: StateOptions & { category: string; confidence: string },
  ...words: string[]
): Promise<ExitCode> {
  const learning = {
    text: words.join(" "),
    category: options.category,
    confidence: Number(options.confidence),
    session: null,
    at: Date.now(),
  };
  await withMemory(options, "create", (db) => {
    const { id, isNew } = storeLearning(db, learning);
    present(
      options,
      { id: learningName(id), isNew },
      () => `${isNew ? "Stored as" : "Already known as"} ${learningName(id)}.`,
    );
  });
  return 0;
}

/** Forgets a session, a learning, or all before a date. */
export async function forget(options: StateOptions & { before?: string }, name?: string): Promise<ExitCode> {
  const { before } = options;
  if ((name === undefined) === (before === undefined)) {
    throw new Error("name a session or a learning, or give --before DATE");
  }
  const midnight = new Date(`${before}T00:00`);
  if (before !== undefined && (Number.isNaN(midnight.getTime()) || localDate(midnight) !== before)) {
    throw new Error("--before takes a date as YYYY-MM-DD");
  }
  await withMemory(options, "create", (db) => {
    const now = new Date();
    // A date to come means all so far. It must not keep what is yet to be said from being stored.
    const target: Target = name ? lookUp(db, name) : { before: Math.min(midnight.getTime(), now.getTime()) };
    const counts = forgetTarget(db, target, now);
    present(options, counts, () => `Forgot ${counts.sessions} session(s) and ${counts.learnings} learning(s).`);
  });
  return 0;
}

/** Writes the memory as Markdown notes. */
export async function exportAll(options: StateOptions, folder = "Memory"): Promise<ExitCode> {
  const path = resolvePath(Deno.cwd(), folder);
  const { written = 0, kept = [] } = await withMemory(options, "read", (db) => exportNotes(db, path)) ?? {};
  present(
    options,
    { written, kept },
    () =>
      [...kept.map((name) => `Kept your changed ${name}`), `Wrote ${written} note(s) to ${nativePath(path)}`].join(
        "\n",
      ),
  );
  return 0;
}

/** Takes in existing transcripts. */
export async function importAll(options: StateOptions, ...paths: string[]): Promise<ExitCode> {
  const files = paths.flatMap((path) => transcriptsAt(resolvePath(Deno.cwd(), path)));
  if (files.length === 0) throw new Error("there is no .jsonl transcript there");
  const [failed, warnings]: string[][] = [[], []];
  const progress = (text: string) =>
    Deno.stderr.isTerminal() && Deno.stderr.writeSync(new TextEncoder().encode(`\r\x1B[K${text}`));
  await withMemory(options, "create", (db, vault) => {
    const count = () => db.get<{ n: number }>("SELECT count(*) AS n FROM messages WHERE role = 'prompt'")?.n ?? 0;
    const before = count();
    files.forEach((file, index) => {
      progress(`Importing ${index + 1} of ${files.length}`);
      try {
        const damaged = importTranscript(db, vault, file);
        if (damaged > 0) warnings.push(`${nativePath(file)}: ${damaged} line(s) are no JSON and were passed over`);
      } catch (error) {
        failed.push(`${nativePath(file)}: ${reasonOf(error)}`);
      }
    });
    progress("");
    const result = { transcripts: files.length - failed.length, turns: count() - before, failed };
    present(options, result, () => `Imported ${result.turns} new turn(s) from ${result.transcripts} transcript(s).`);
  });
  for (const line of [...warnings, ...failed]) print(line, Deno.stderr);
  return failed.length === 0 ? 0 : failed.length < files.length ? 1 : 2;
}

/** Serves the memory over MCP. */
export async function serve(options: StateOptions & { toolPrefix: string }): Promise<ExitCode> {
  if (!/^[\w-]+$/.test(options.toolPrefix)) throw new Error("--tool-prefix takes letters, digits, _ and -");
  const { vault, state } = await stateOf(options);
  (await import("../packs/memory/serve.ts")).serve(vault, state, options.toolPrefix, `${claudeFolder()}/projects`);
  return 0;
}

/** The learning of that name, or the session whose id is or starts so. */
function lookUp(db: Database, name: string): { session: string } | { learning: number } {
  const ids = sessionIds(db);
  if (ids.includes(name)) return { session: name };
  const learning = db.get<Learning>(
    "SELECT id FROM learnings WHERE id = ?",
    Number(/^(?:learning-)?(\d{1,5})$|^learning-(\d+)$/.exec(name)?.slice(1).find(Boolean) ?? 0),
  );
  if (learning) return { learning: learning.id };
  const [session, other] = name.length < 6 ? [] : ids.filter((id) => id.startsWith(name));
  if (other) throw new Error(`more than one session starts with ${name}`);
  if (!session) throw new Error(`there is no session or learning ${name}; \`memory list\` shows them`);
  return { session };
}
