// From differences to what people think of: a change to a file, and a file through all its names. Pure.
import type { Entry } from "./timeline.ts";
import { type Difference, fileOrLink, isOfFolder, sameContent, sameVersion, type Version } from "./versions.ts";

/** What happened to one file. */
export interface Change<Source extends Difference = Entry> {
  kind: "added" | "changed" | "removed" | "moved";
  path: string;
  /** Where a moved file was. */
  from?: string;
  /** The file as it was, at `from` if it was moved. */
  before?: Version;
  after?: Version;
  /** What was at `path` until the file was moved onto it. */
  overwritten?: Version;
  /** The differences that it is made of, the oldest first. */
  entries: Source[];
}

/** One file through its life, under all its names. */
export interface Trail {
  /** One for each look that found it changed, the oldest first. To be overwritten by a move is to be removed. */
  changes: Change[];
  /** Where it is now or, if it is gone, where it was last. */
  path: string;
  isGone: boolean;
}

/** Differences that came about at once, as changes: without folders, and with the two halves of a move as one. */
export function changesAtOnce<Source extends Difference>(differences: Source[]): Change<Source>[] {
  const files = differences.filter((difference) => !isOfFolder(difference));
  const fileAt = new Map(files.filter(({ before }) => fileOrLink(before)).map((one) => [one.path, one]));
  const sourceOf = ({ movedFrom, after }: Source) => movedFrom && fileOrLink(after) ? fileAt.get(movedFrom) : undefined;
  const sources = new Set(files.map(sourceOf));

  return files.flatMap((difference): Change<Source>[] => {
    const { path } = difference;
    // What was at this path has not been changed or overwritten if it has moved elsewhere.
    const before = sources.has(difference) ? undefined : fileOrLink(difference.before);
    const after = fileOrLink(difference.after);
    const source = sourceOf(difference);
    if (!source) {
      return before || after ? [{ kind: kindOf(before, after), path, before, after, entries: [difference] }] : [];
    }
    const entries = fileOrLink(source.after) ? [difference] : [source, difference];
    return [{ kind: "moved", path, from: source.path, before: source.before, after, overwritten: before, entries }];
  });
}

/** Entries as changes, with what one author did to a file in a row as one. */
export function changesOf(entries: Entry[]): Change[] {
  const changes: Change[] = [];
  const latestAt = new Map<string, Change>();
  for (const steps of changesByLook(entries)) {
    const earlier = steps.map((step) => latestAt.get(step.from ?? step.path));
    for (const { from } of steps) latestAt.delete(from ?? "");
    for (const [index, step] of steps.entries()) {
      const change = earlier[index];
      const goesOn = change !== undefined && continues(change, step);
      if (goesOn) extend(change, step);
      else changes.push(step);
      latestAt.set(step.path, goesOn ? change : step);
    }
  }
  return changes.filter(({ entries, kind, before, after }) =>
    entries.length === 1 || kind === "moved" || !sameVersion(before, after)
  );
}

/** The entry that tells a change's author, call and turn. */
export function lastEntryOf<Source extends Difference>({ entries }: Change<Source>): Source {
  return entries[entries.length - 1];
}

/** The trails of all files that some entries touch. These have to be all entries from some look on. */
export function trailsOf(entries: Entry[]): Trail[] {
  const trails: Trail[] = [];
  const living = new Map<string, Trail>();
  const gone = new Map<string, Trail[]>();

  function newTrail(path: string): Trail {
    trails.push({ changes: [], path, isGone: false });
    return trails[trails.length - 1];
  }
  function take(path: string): Trail {
    const trail = living.get(path) ?? newTrail(path);
    living.delete(path);
    return trail;
  }
  function follow(trail: Trail, change: Change): void {
    trail.changes.push(change);
    Object.assign(trail, { path: change.path, isGone: !change.after });
    if (change.after) living.set(change.path, trail);
    else gone.set(change.path, [...gone.get(change.path) ?? [], trail]);
  }
  /** A file that comes back is the same file. A new one under an old name, such as `Untitled.md`, is not. */
  function returning(change: Change): Trail | undefined {
    const candidates = gone.get(change.path)?.filter(({ isGone, path }) => isGone && path === change.path) ?? [];
    const hasSameContent = ({ changes }: Trail) => sameContent(changes.at(-1)?.before, change.after);
    return candidates.findLast(hasSameContent) ??
      (lastEntryOf(change).author === "undo" ? candidates.at(-1) : undefined);
  }

  for (const changes of changesByLook(entries)) {
    // All files leave their places before any arrives, so that a chain of moves needs no order.
    const leaving = changes.map(({ before, from, path }) => before && take(from ?? path));
    for (const [index, change] of changes.entries()) {
      const { path, overwritten } = change;
      if (overwritten) {
        follow(take(path), { kind: "removed", path, before: overwritten, entries: [lastEntryOf(change)] });
      }
      follow(leaving[index] ?? returning(change) ?? newTrail(path), change);
    }
  }
  return trails;
}

/** Every path that a file has had. */
export function pathsOf({ changes, path }: Trail): Set<string> {
  return new Set([...changes.map((change) => change.from ?? change.path), path]);
}

/** Entries as changes, with a list for each look. */
export function changesByLook(entries: Entry[]): Change[][] {
  return [...Map.groupBy(entries, ({ look }) => look.id).values()].map(changesAtOnce);
}

function continues(earlier: Change, step: Change): boolean {
  if (lastEntryOf(earlier).author !== lastEntryOf(step).author || !sameContent(earlier.after, step.before)) {
    return false;
  }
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

function kindOf(before: Version | undefined, after: Version | undefined): Change["kind"] {
  if (!before) return "added";
  return after ? "changed" : "removed";
}
