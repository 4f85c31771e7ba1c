// Reads the open points that earlier sessions left for the next, from two sources: the newest entry of
// `SESSION_HANDOVER.md`, and the latest session log from before today.

import { type Note, parseNote } from "../../markdown/mod.ts";
import { cleanFolder, localDate, tryTo, type Unreadable, within } from "../../system/mod.ts";
import {
  findPath,
  type Listing,
  readListedNote,
  readNamedFile,
  realVaultPath,
  splitPath,
  type Vault,
} from "../../vault/mod.ts";
import { SESSION_LOGS } from "./items.ts";

/** What the latest session left for the next. */
export interface Handover {
  file: string;
  time: string;
  lines: string[];
}

/** A heading and everything below it. The offsets are in the note's text. */
interface Part {
  /** The heading as it is written, with its `#`. */
  title: string;
  start: number;
  bodyStart: number;
  end: number;
}

const HANDOVER_FILE = /(?:^|\/)SESSION_HANDOVER\.md$/i;
/** `## Session: 2026-03-05 9:30`, in which the time may be left out. */
const ENTRY_TITLE = /^#+\s+Session:?\s+(\d{4}-\d\d-\d\d)(?:[ T,]+(\d\d?):(\d\d))?/i;
const NAMES_WHAT_IS_NEXT = /(?:nächste|naechste|next)\w*\s+(?:session|sitzung|steps|schritte)/i;
const STARTS_WITH_OPEN = /^#+\s+(?:offen(?:e[nrs]?)?|open)\b/i;
const BLANK_OR_DASHES = /^[-\s]*$/;

const LOG_DAY = /^(\d{4}-\d\d-\d\d).*\.md$/i;

/** Whether a vault path has the name of a handover. */
export function isHandoverFile(path: string): boolean {
  return HANDOVER_FILE.test(path);
}

/** Reads the handover file with the shortest path. If that cannot be read, it is added to `unreadable`. */
export function readHandover(vault: Vault, listing: Listing, unreadable: Unreadable[]): Handover | undefined {
  const isExcluded = within(vault.config.briefing.exclude.map(cleanFolder));
  const candidates = listing.files.concat(listing.symlinks).filter((path) => isHandoverFile(path) && !isExcluded(path));

  for (const file of candidates.sort((a, b) => a.length - b.length)) {
    const text = readNamedFile(vault, file);
    if (text.kind === "absent") continue;
    if (text.kind === "found") return parseHandover(file, text.value);

    // Do not fall back to another file: that would present an old handover as the latest.
    if (!unreadable.some(({ path }) => path === file)) unreadable.push({ path: file, error: text.error });
    return undefined;
  }
  return undefined;
}

/** The open points of a handover file's newest entry. */
function parseHandover(file: string, source: string): Handover | undefined {
  const note = parseNote(source);
  const parts = partsOf(note);
  const entry = newestEntry(parts);
  if (!entry) return undefined;

  const lines = openPoints(note, parts.filter((part) => part.start > entry.start && part.start < entry.end));
  return lines.length > 0 ? { file, time: entry.time, lines } : undefined;
}

/** The open points of the latest log from before today. What cannot be read is added to `unreadable`. */
export function readLastLog(vault: Vault, listing: Listing, now: Date, unreadable: Unreadable[]): Handover | undefined {
  function report(path: string, error: unknown): void {
    if (!unreadable.some((known) => known.path === path)) unreadable.push({ path, error });
  }

  const folder = tryTo(() => realVaultPath(vault, findPath(vault.root, SESSION_LOGS) ?? SESSION_LOGS));
  if (folder.kind === "unreadable") report(SESSION_LOGS, folder.error);
  if (folder.kind !== "found") return undefined;

  const file = latestBefore(localDate(now), listing.files.filter(within([folder.value])), vault.root);
  if (file === undefined) return undefined;

  const text = readListedNote(vault, file);
  if (text.kind === "unreadable") report(file, text.error);
  const lines = text.kind === "found" ? openPointsOfLog(text.value) : [];
  return lines.length > 0 ? { file, time: dayOf(file), lines } : undefined;
}

function latestBefore(today: string, logs: string[], root: string): string | undefined {
  const earlierDays = logs.map(dayOf).filter((day) => day !== "" && day < today);
  const lastDay = earlierDays.sort().at(-1);
  const ofThatDay = logs.filter((path) => dayOf(path) === lastDay);
  // The names of one day's logs may not show their order, so use the modification time.
  return ofThatDay.sort((a, b) => changedAt(`${root}/${a}`) - changedAt(`${root}/${b}`)).at(-1);
}

/** Empty for a file that is not named after a day. */
function dayOf(path: string): string {
  return LOG_DAY.exec(splitPath(path).name)?.[1] ?? "";
}

/** An unreadable log counts as the latest, so that it is reported and no older log is shown in its place. */
function changedAt(path: string): number {
  const info = tryTo(() => Deno.statSync(path));
  return info.kind === "found" ? info.value.mtime?.getTime() ?? 0 : Number.MAX_SAFE_INTEGER;
}

/** The open points of a session log. */
function openPointsOfLog(source: string): string[] {
  const note = parseNote(source);
  return openPoints(note, partsOf(note));
}

/** The lines under headings such as "Next steps" or "Open". A part nested in another such part is not repeated. */
function openPoints(note: Note, parts: Part[]): string[] {
  const outermost: Part[] = [];
  for (const part of parts.filter(isForNextSession)) {
    if (part.start >= (outermost.at(-1)?.end ?? 0)) outermost.push(part);
  }
  return outermost
    .flatMap((part) => note.text.slice(part.bodyStart, part.end).split("\n"))
    .map((line) => line.trimEnd())
    .filter((line) => !BLANK_OR_DASHES.test(line));
}

/** A part ends at the next heading of its own level or a higher one. */
function partsOf({ text, blocks }: Note): Part[] {
  const parts: Part[] = [];
  const open: { part: Part; level: number }[] = [];
  for (const { kind, start, end, level } of blocks) {
    if (kind !== "heading") continue;
    while (open.length > 0 && open[open.length - 1].level >= level) {
      open[open.length - 1].part.end = start;
      open.pop();
    }
    const part = { title: text.slice(start, end).normalize(), start, bodyStart: end, end: text.length };
    parts.push(part);
    open.push({ part, level });
  }
  return parts;
}

/** Entries may be in any order. Of two with the same time, the later in the file wins. */
function newestEntry(parts: Part[]): (Part & { time: string }) | undefined {
  let newest: (Part & { time: string }) | undefined;
  for (const part of parts) {
    const time = entryTime(part);
    if (time && time >= (newest?.time ?? "")) newest = { ...part, time };
  }
  return newest;
}

/** An entry's time as `YYYY-MM-DD HH:MM`, which sorts as text. Undefined for any other part. */
function entryTime({ title }: Part): string | undefined {
  const match = ENTRY_TITLE.exec(title);
  if (!match) return undefined;
  const [, date, hour = "0", minute = "00"] = match;
  return `${date} ${hour.padStart(2, "0")}:${minute}`;
}

function isForNextSession({ title }: Part): boolean {
  return NAMES_WHAT_IS_NEXT.test(title) || STARTS_WITH_OPEN.test(title);
}
