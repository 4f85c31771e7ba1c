import type { Author, Entry } from "./journal.ts";
import { isOfFolder, sameContent, sameVersion, type Version } from "./version.ts";

/** What happened to one file, as people think of it. */
export interface Change {
  kind: "added" | "changed" | "removed" | "moved";
  path: string;
  /** Where a moved file was. */
  from?: string;
  author: Author;
  /** The file as it was, at `from` if it was moved. */
  before?: Version;
  after?: Version;
  /** What was at `path` until the file was moved onto it. */
  overwritten?: Version;
  /** The journal's entries that it is made of. */
  entries: Entry[];
}

/** Entries as changes: without folders, with a move as one, and with what one author did to a file in a row as one. */
export function changesOf(entries: Entry[]): Change[] {
  const changes: Change[] = [];
  const latestAt = new Map<string, Change>();
  for (const step of stepsOf(entries)) {
    const source = step.from ?? step.path;
    const earlier = latestAt.get(source);
    const goesOn = earlier !== undefined && continues(earlier, step);
    latestAt.delete(source);
    if (goesOn) extend(earlier, step);
    else changes.push(step);
    latestAt.set(step.path, goesOn ? earlier : step);
  }
  return withVacatingMoves(changes.filter((change) => !cancelsOut(change)));
}

/** After `mv b c && mv a b`, a scan sees that a has replaced b, and a new c. But c is b, and nothing is lost. */
function withVacatingMoves(changes: Change[]): Change[] {
  const replacing = Map.groupBy(changes, (change) => change.overwritten?.digest);
  for (const added of changes.filter((change) => change.kind === "added" && change.after?.digest)) {
    const move = replacing.get(added.after?.digest)?.pop();
    if (!move) continue;
    added.kind = "moved";
    added.from = move.path;
    added.before = move.overwritten;
    move.overwritten = undefined;
  }
  return changes;
}

/** One change for each entry, but that a move takes the removal of its source along. */
function stepsOf(entries: Entry[]): Change[] {
  const steps = new Set<Change>();
  const removalAt = new Map<string, Change>();
  for (const entry of entries.filter((entry) => !isOfFolder(entry))) {
    const { path, author } = entry;
    const before = fileOrLink(entry.before);
    const after = fileOrLink(entry.after);
    const removal = entry.movedFrom === undefined ? undefined : removalAt.get(entry.movedFrom);
    if (removal && steps.delete(removal)) {
      const move = { from: removal.path, before: removal.before, overwritten: before };
      steps.add({ kind: "moved", path, author, after, ...move, entries: [...removal.entries, entry] });
      continue;
    }
    const step: Change = { kind: kindOf(before, after), path, author, before, after, entries: [entry] };
    steps.add(step);
    if (!after) removalAt.set(path, step);
  }
  return [...steps];
}

function continues(earlier: Change, step: Change): boolean {
  if (earlier.author !== step.author || !sameContent(earlier.after, step.before)) return false;
  // After `mv a b` onto an existing b, one change with `mv b c` or `rm b` would hide where b's text was lost.
  if (earlier.overwritten) return step.kind === "changed";
  // After `mv a b`, one change with `rm b` would say that b was removed, and nothing of a.
  return earlier.from === undefined || step.kind !== "removed";
}

function extend(change: Change, step: Change): void {
  const origin = change.from ?? change.path;
  change.path = step.path;
  change.after = step.after;
  change.overwritten ??= step.overwritten;
  change.entries.push(...step.entries);
  const hasMoved = origin !== change.path && (change.before !== undefined || change.overwritten !== undefined);
  change.from = hasMoved ? origin : undefined;
  change.kind = hasMoved ? "moved" : kindOf(change.before, change.after);
}

function cancelsOut(change: Change): boolean {
  return change.entries.length > 1 && change.kind !== "moved" && sameVersion(change.before, change.after);
}

function kindOf(before: Version | undefined, after: Version | undefined): Change["kind"] {
  if (!before) return "added";
  return after ? "changed" : "removed";
}

function fileOrLink(version: Version | undefined): Version | undefined {
  return version?.type === "folder" ? undefined : version;
}
