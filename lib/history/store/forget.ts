// Erases parts of the history for good: a path with all its versions, or all that is older than a time.
import { LocalizedError } from "../../messages/localized_error.ts";
import { pathKey } from "../../system/paths.ts";
import { escapePattern } from "../../text/escape_pattern.ts";
import { linkName } from "../../vault/vault_path.ts";
import { isOfFolder, withMovePartners } from "../versions.ts";
import type { History } from "./open.ts";

/** A prompt is stored only up to a length, so it may end in the first letters of a name. */
const TELLING_START = 4;

/** Erases the versions at some paths, and at those that moves tie to them. Their names go from prompts and calls too. */
export function forgetPaths(history: History, isWanted: (path: string) => boolean): { changes: number; files: number } {
  const { db, looks, lastSeen, contents, calls, turns } = history;
  const counts = db.transaction(() => {
    const differences = looks.found(0, looks.latest());
    const files = lastSeen.filesAt("");
    const paths = withMovePartners(differences, [...differences, ...files].map(({ path }) => path).filter(isWanted));

    for (const table of ["differences", "steps", "reversals"]) {
      db.run(`DELETE FROM ${table} WHERE path IN (SELECT value FROM json_each(?))`, JSON.stringify([...paths]));
    }
    const present = files.filter(({ path, version }) => paths.has(path) && version.content !== undefined);
    for (const { path } of present) lastSeen.markNotKept(path, "forgotten");
    contents.removeUnused();

    const others = (list: string[] = []) => list.filter((path) => !paths.has(path) && !isWanted(path));
    for (const call of calls.all()) {
      const [named, mentioned] = [others(call.named), others(call.mentioned)];
      const isTouched = named.length + mentioned.length < call.named.length + (call.mentioned?.length ?? 0);
      if (isTouched) calls.save({ ...call, named, mentioned, textAtStart: undefined });
    }
    const mentionsName = nameTest([...paths]);
    for (const turn of turns.all()) {
      if (turn.kind !== "undo" && mentionsName(turn.words)) turns.setWords(turn.id, "…");
    }

    const erased = differences.filter((difference) => paths.has(difference.path) && !isOfFolder(difference));
    return { changes: erased.filter(({ movedFrom }) => movedFrom === undefined).length, files: present.length };
  });
  eraseFreeSpace(history);
  return counts;
}

function nameTest(paths: string[]): (words: string) => boolean {
  const names = [...new Set(paths.map((path) => pathKey(linkName(path))))];
  const asWord = new RegExp(`(?<![\\p{L}\\d])(?:${names.map(escapePattern).join("|")})(?![\\p{L}\\d])`, "u");
  function endsInStartOf(name: string, text: string): boolean {
    const start = text.lastIndexOf(name.slice(0, TELLING_START));
    return start >= 0 && name.startsWith(text.slice(start));
  }
  return (words) => {
    const text = pathKey(words);
    const isCut = text.endsWith("…");
    return names.length > 0 &&
      (asWord.test(text) || (isCut && names.some((name) => endsInStartOf(name, text.slice(0, -1)))));
  };
}

/** Erases the turns from before a time, with the versions that only they hold. */
export function forgetBefore(history: History, time: number): void {
  history.db.transaction(() => removeTurnsBefore(history, time));
  eraseFreeSpace(history);
}

/** Removes all from before a time. Gives the number of removed files whose last copy has gone with it. */
export function removeTurnsBefore(
  { db, looks, contents, values, clock }: History,
  time: number,
): { removedFiles: number } {
  const first = looks.firstAfter(time - 1);
  const hasOld = db.get("SELECT 1 FROM looks WHERE id < ?", first) ?? db.get("SELECT 1 FROM turns WHERE at < ?", time);
  if (!hasOld) return { removedFiles: 0 };

  const removed = db.all<{ content: number }>(
    "SELECT before ->> 'content' AS content FROM differences WHERE look < ? AND after IS NULL",
    first,
  );
  const hadDifferences = db.run("DELETE FROM differences WHERE look < ?", first) > 0;
  db.run("DELETE FROM looks WHERE id < ?", first);
  db.run("DELETE FROM notices WHERE data ->> 'last' < ?", first);
  db.run(
    "DELETE FROM jobs WHERE kind IS NULL AND id NOT IN (SELECT job FROM differences WHERE job IS NOT NULL)" +
      " AND turn IN (SELECT id FROM turns WHERE at < ?)",
    time,
  );
  db.run(
    "DELETE FROM reversals WHERE job NOT IN (SELECT id FROM jobs) OR difference NOT IN (SELECT id FROM differences)",
  );
  // A turn that reaches past the time stays, with all its calls, so that they keep their numbers.
  db.run(
    `DELETE FROM turns WHERE at < ?1 AND id NOT IN (
       SELECT turn FROM jobs UNION SELECT turn FROM looks WHERE turn IS NOT NULL
       UNION SELECT turn FROM calls WHERE last_look IS NULL OR last_look >= ?2)`,
    time,
    first,
  );
  db.run("DELETE FROM calls WHERE turn NOT IN (SELECT id FROM turns)");
  if (!hadDifferences) return { removedFiles: 0 };

  values.set("begins", Math.max(values.get("begins") ?? 0, Math.min(time, clock())));
  contents.removeUnused();
  const kept = contents.sizes();
  return { removedFiles: removed.filter(({ content }) => content && !kept.has(content)).length };
}

/** Moving rows between pages can leave copies that secure_delete does not reach, and so does the write-ahead log. */
function eraseFreeSpace({ db }: History): void {
  // The copy that VACUUM makes may be larger than the memory.
  db.run("PRAGMA temp_store = FILE");
  db.run("VACUUM");
  if (db.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")?.busy) {
    throw new LocalizedError((messages) => messages.history.copyIsLeft);
  }
}
