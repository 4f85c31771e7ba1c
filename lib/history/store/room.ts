// How much room the history has, and what it gives up when that runs short. In-between versions go first. A last copy
// goes last, and only after the user has seen a warning.
import { DAY_MS } from "../../system/mod.ts";
import { isTextDocument } from "../../vault/mod.ts";
import { CUT_DOWN_SHARE, type NotKept } from "../versions.ts";
import type { History } from "./open.ts";

export const MEGABYTE = 1024 * 1024;

/** The room until a command has looked at the disk, and on a small disk that can spare it. */
const USUAL_ROOM = 1000 * MEGABYTE;
/** From this share of the room on, it is short. Then enough is given up to get down to the second, if that can be. */
const SHORT_FROM = 0.85;
const ENOUGH_AT = 0.7;
/** After a warning, last copies stay for a day, unless the history grows past this share. */
const OVERDRAWN_AT = 1.25;

/** A copy of an earlier version. */
interface OldCopy {
  content: number;
  path: string;
  isLast: number;
  isRecent: number;
}

/** The bytes that the history may take. */
export function roomOf({ settings, values }: History): number {
  return settings.max_total_mb ? settings.max_total_mb * MEGABYTE : values.get("room") ?? USUAL_ROOM;
}

/** Sets the default room by the free bytes on the history's disk: a tenth, or more where that would be little. */
export function fitRoomToDisk({ contents, values }: History, freeBytes: number): void {
  const available = freeBytes + contents.usedBytes();
  values.set("room", Math.round(Math.max(available / 10, Math.min(available / 2, USUAL_ROOM))));
}

/** The bytes that would stay if all in-between versions were given up. */
export function essentialBytes(history: History): number {
  const sizes = history.contents.sizes();
  const inBetween = oldCopies(history).filter(({ isLast }) => !isLast);
  return inBetween.reduce((bytes, { content }) => bytes - (sizes.get(content) ?? 0), history.contents.usedBytes());
}

/** Gives up copies if room is short, and leaves notices of all that goes or will go. */
export function makeRoom(history: History): void {
  const { contents, notices } = history;
  const room = roomOf(history);
  if (contents.usedBytes() <= room * SHORT_FROM) return dropWarnings(history);

  contents.removeUnused();
  const sizes = contents.sizes();
  /** The first of some copies that free enough. */
  function enoughOf(copies: OldCopy[]): number[] {
    let excess = contents.usedBytes() - room * ENOUGH_AT;
    return copies.map(({ content }) => content).filter((content) => {
      const isNeeded = excess > 0;
      excess -= sizes.get(content) ?? 0;
      return isNeeded;
    });
  }
  function drop(kind: "thinned" | "dropped", ids: number[]): void {
    loseCopies(history, ids, "dropped");
    if (ids.length > 0) notices.add({ kind, count: ids.length });
  }

  // The agents' latest turns are those that people take back, so their versions stay whatever it takes.
  const old = oldCopies(history);
  drop("thinned", enoughOf(old.filter(({ isLast, isRecent }) => !isLast && !isRecent)));
  // Notes are small, and what matters most.
  const last = old.filter(({ isLast }) => isLast)
    .sort((a, b) => Number(isTextDocument(a.path)) - Number(isTextDocument(b.path)));

  const warnings = notices.ofKind("willDrop");
  if (contents.usedBytes() > room) {
    const waitMs = contents.usedBytes() > room * OVERDRAWN_AT ? 0 : DAY_MS;
    const due = warnings.filter(({ seenAt }) => seenAt !== undefined && history.clock() - seenAt >= waitMs);
    const mayGo = new Set(due.flatMap((warning) => warning.contents));
    drop("dropped", enoughOf(last.filter(({ content, isRecent }) => mayGo.has(content) && !isRecent)));
  }
  if (contents.usedBytes() <= room * SHORT_FROM) return dropWarnings(history);

  const warned = new Set(warnings.flatMap((warning) => warning.contents));
  const present = contents.sizes();
  const unwarned = enoughOf(last.filter(({ content }) => present.has(content))).filter((id) => !warned.has(id));
  if (unwarned.length > 0) notices.add({ kind: "willDrop", contents: unwarned });
}

/** A warning from an earlier time of need does not count for the next. */
function dropWarnings({ notices }: History): void {
  for (const { id } of notices.ofKind("willDrop")) notices.remove(id);
}

/** Removes copies, and notes the reason on every earlier version that had them. */
export function loseCopies({ db, contents }: History, ids: number[], reason: NotKept): void {
  if (ids.length === 0) return;
  for (const side of ["before", "after"]) {
    const sql = `UPDATE differences SET ${side} = json_set(json_remove(${side}, '$.content'), '$.notKept', ?)
                 WHERE ${side} ->> 'content' IN (SELECT value FROM json_each(?))`;
    db.run(sql, reason, JSON.stringify(ids));
  }
  contents.remove(ids);
}

/** The paths that some copies were versions of. */
export function pathsOfCopies({ db }: History, ids: number[]): string[] {
  const sql = `SELECT DISTINCT path FROM differences
               WHERE before ->> 'content' IN (SELECT value FROM json_each(?)) ORDER BY path`;
  return db.all<{ path: string }>(sql, JSON.stringify(ids)).map(({ path }) => path);
}

/**
 * The copies that no present file and no running job has, the oldest first. One is a last copy if it is the first of its
 * file, or if the file was then removed, overwritten by a move, cut down, or lost in a way that raised the alarm.
 */
function oldCopies({ db, clock }: History): OldCopy[] {
  const sql = `
    WITH
      made AS MATERIALIZED (SELECT after ->> 'content' AS content FROM differences WHERE before IS NOT NULL),
      moved AS MATERIALIZED (SELECT look || '/' || moved_from FROM differences WHERE moved_from IS NOT NULL),
      alarmed AS MATERIALIZED (
        SELECT value ->> 0 AS id FROM notices, json_each(data, '$.lost') WHERE data ->> 'kind' = 'loss'),
      latest_turns AS (
        SELECT max(turn) FROM calls WHERE data ->> 'openedAt' > ?2
          AND EXISTS (SELECT 1 FROM differences WHERE look > start_look AND look <= coalesce(last_look, 1e18))
        GROUP BY session),
      recent AS MATERIALIZED (
        SELECT looks.id FROM calls JOIN looks ON looks.id BETWEEN start_look + 1 AND coalesce(last_look, 1e18)
        WHERE calls.turn IN latest_turns)
    SELECT before ->> 'content' AS content, path, max(look IN recent) AS isRecent,
      max(
        (after IS NULL AND look || '/' || path NOT IN moved)                                     -- removed
        OR moved_from IS NOT NULL                                                                -- overwritten by a move
        OR coalesce(after ->> 'size' <= (before ->> 'size') * ?1, 0)                             -- cut down
        OR id IN alarmed
        OR (before ->> 'content') NOT IN (SELECT content FROM made WHERE content IS NOT NULL)    -- its file's first
      ) AS isLast
    FROM differences
    WHERE before ->> 'content' IN (
      SELECT id FROM contents
      EXCEPT SELECT version ->> 'content' FROM files
      EXCEPT SELECT before ->> 'content' FROM steps EXCEPT SELECT after ->> 'content' FROM steps)
    GROUP BY 1 ORDER BY max(look), min(id)`;
  return db.all<OldCopy>(sql, CUT_DOWN_SHARE, clock() - DAY_MS);
}
