// The one plan of undo and restore. Each says where it wants some files and what they should hold. This works out the
// steps that lead there, and leaves out what would fail, or could not be taken back.
import { pathKey, WINDOWS } from "../../system/mod.ts";
import { foldersAbove } from "../../vault/mod.ts";
import type { Change, Trail } from "../changes.ts";
import { isFollowed } from "../observe/mod.ts";
import type { Past } from "../past/mod.ts";
import type { Reversal } from "../store/mod.ts";
import type { Entry } from "../timeline.ts";
import { type Difference, type NotKept, sameContent, sameVersion, type Version } from "../versions.ts";

/** Why a file is left as it is. */
export type Obstacle =
  | { kind: "editedSince" | "changedMeanwhile" | "goneSince" | "irreversible" | "unsure" | "unsafe" }
  /** `path` is the file's new name, or what stands in its way. */
  | { kind: "movedSince" | "occupied" | "blocked"; path: string }
  | { kind: "notKept"; why: NotKept }
  | { kind: "failed"; error: unknown };

/** A file that is left. `change` is the one that could not be taken back, if there is such a one. */
export interface Left {
  path: string;
  obstacle: Obstacle;
  change?: Change;
}

/** Where one file should be, and what it should hold. */
export interface Goal {
  trail: Trail;
  path: string;
  /** Absent if the file is to go, or to stay gone. */
  version?: Version;
  /** The bytes of a version that has never existed, since newer text is kept in it. */
  merged?: Uint8Array;
  /** The changes that this takes back, the oldest first. */
  reversed: Change[];
  /** What could not be taken back besides. */
  left?: Left;
}

/** What is wanted of the vault. */
export interface Wishes {
  goals: Goal[];
  /** The differences of folders that are to be taken back. A folder goes only if it is empty in the end. */
  folders: Entry[];
  /** A file that is in the way is replaced. Otherwise the one that should go there is left. */
  replaces?: boolean;
  left?: Left[];
}

/** What an undo or restore is going to do. */
export interface Plan {
  /** From what is on disk to what shall be. */
  steps: Difference[];
  /** The new bytes at the paths where newer text is kept. They are stored only when the plan is carried out. */
  merged: Map<string, Uint8Array>;
  /** The changes that the steps take back, and the same for the journal. */
  reversed: Change[];
  reversals: Reversal[];
  /** The files that are replaced, though nothing of theirs is taken back. */
  replaced: string[];
  left: Left[];
}

/** On Windows these start a drive or a stream, or separate names; and it drops a dot or blank at a name's end. */
const UNSAFE_ON_WINDOWS = /[\\:]|[. ]$/;

/** The history lies in a folder that hooks can write. Whatever it says, a job writes only to plain paths that it follows. */
export function isSafePath(path: string): boolean {
  const isPlainName = (name: string) =>
    name !== "" && name !== "." && name !== ".." && !name.includes("\0") && !(WINDOWS && UNSAFE_ON_WINDOWS.test(name));
  return path.split("/").every(isPlainName) && isFollowed(path);
}

/** Plans the way to some wishes. The history has to be up to date. Nothing is written or stored. */
export function planFor(past: Past, wishes: Wishes): Plan {
  const planner = new Planner(past, wishes);
  planner.leaveWhatCannotBeDone();
  while (planner.leaveWhatIsInTheWay());
  return planner.plan();
}

class Planner {
  readonly #goals: Set<Goal>;
  readonly #left: Left[];
  /** The files that are there now. If the link `Shared` is about to go, `Shared/Plan.md` does not count. */
  readonly #present: Map<string, Version>;
  /** The folders to make, and (as undefined) to remove. */
  readonly #folderGoals = new Map<string, Version | undefined>();

  constructor(private readonly past: Past, private readonly wishes: Wishes) {
    this.#goals = new Set(wishes.goals);
    this.#left = [...wishes.left ?? [], ...wishes.goals.flatMap(({ left }) => left ?? [])];

    const leavingLinks = new Set(
      wishes.goals.filter(({ trail, version }) => !trail.isGone && !sameContent(version, past.files.get(trail.path)))
        .map(({ trail }) => trail.path).filter((path) => past.folders.has(path)),
    );
    const isBehindOne = (path: string) => foldersAbove(path).some((folder) => leavingLinks.has(folder));
    this.#present = leavingLinks.size === 0
      ? past.files
      : new Map([...past.files].filter(([path]) => !isBehindOne(path)));

    for (const { path, before, after } of wishes.folders.toReversed()) {
      if (isBehindOne(path) && !before) continue;
      if (!isSafePath(path)) this.#left.push({ path, obstacle: { kind: "unsafe" } });
      else if (after?.notKept === "generated") this.#left.push({ path, obstacle: { kind: "irreversible" } });
      else if (before?.notKept === "generated") {
        this.#left.push({ path, obstacle: { kind: "notKept", why: "generated" } });
      } else this.#folderGoals.set(path, before?.type === "folder" ? before : undefined);
    }
  }

  /** Leaves the files that there is no sound copy for, and those that could not be brought back afterwards. */
  leaveWhatCannotBeDone(): void {
    for (const goal of this.#goals) {
      const { path, version, merged, trail } = goal;
      const now = this.#versionNow(trail);
      if (!isSafePath(path) || (now && !isSafePath(trail.path))) this.#leave(goal, { kind: "unsafe" });
      else if (sameContent(now, version)) continue;
      else if (version?.type === "file" && !merged && !this.past.history.contents.isSound(version.content ?? 0)) {
        this.#leave(goal, { kind: "notKept", why: version.notKept ?? "damaged" });
      } else if (!canBeCopied(now)) this.#leave(goal, { kind: "irreversible" });
    }
  }

  /** Leaves the files whose place is taken. Returns true if there were any, since they may be in the way of others now. */
  leaveWhatIsInTheWay(): boolean {
    const count = this.#goals.size;
    const files = this.#staying();
    const arriving = [...this.#goals].filter((goal) => goal.version && !this.#stays(goal));
    const taken = new Set<string>();
    for (const goal of arriving) {
      const { path, version, trail } = goal;
      const holder = files.get(path);
      // Someone has put the same text there already.
      if (trail.isGone && holder && sameContent(holder, version)) continue;
      if (holder && (taken.has(path) || !this.wishes.replaces)) this.#leave(goal, { kind: "occupied", path });
      else if (!canBeCopied(holder)) this.#leave(goal, { kind: "irreversible" });
      else if (version) files.set(path, version);
      taken.add(path);
    }

    const folders = this.#finalFolders(files);
    for (const goal of arriving.filter((one) => this.#goals.has(one))) {
      const blocker = folders.has(goal.path) && !this.#mayLeadOn(goal.path, goal.version)
        ? goal.path
        : foldersAbove(goal.path).find((folder) => files.has(folder) && !this.#mayLeadOn(folder, files.get(folder)));
      if (blocker !== undefined) this.#leave(goal, { kind: "blocked", path: blocker });
    }
    return this.#goals.size < count;
  }

  plan(): Plan {
    const files = this.#staying();
    const sources = new Map<string, string>();
    const replaced: string[] = [];
    for (const goal of [...this.#goals].filter((one) => !this.#stays(one))) {
      const { path, version, trail } = goal;
      if (!version || (trail.isGone && sameContent(files.get(path), version))) continue;
      if (files.has(path)) replaced.push(path);
      files.set(path, version);
      if (this.#versionNow(trail)?.type === "file") sources.set(path, trail.path);
    }

    const folders = this.#finalFolders(files);
    const paths = new Set([...this.#folderGoals.keys()]);
    for (const { path, trail } of this.#goals) paths.add(path).add(trail.path);
    const steps = new Map<string, Difference>();
    for (const path of paths) {
      const folderNow = this.past.history.lastSeen.folder(path);
      const before = this.#present.get(path) ?? folderNow;
      const plainFolder = folderNow?.target === undefined ? folderNow : undefined;
      const folder = this.#folderGoals.get(path) ?? plainFolder ?? { type: "folder", size: 0, modifiedAt: 0 };
      const after = files.get(path) ?? (folders.has(path) ? folder : undefined);
      if (!sameVersion(before, after)) steps.set(path, { path, before, after });
    }
    // A move from `a` needs a step at `a`. There is none if `a` is to hold the same text afterwards: then it is a copy.
    for (const [path, source] of sources) {
      const step = steps.get(path);
      if (step && steps.has(source)) step.movedFrom = source;
    }

    const goals = [...this.#goals];
    const reversals = goals.flatMap(({ reversed, path, version, trail }) =>
      reversed.flatMap(({ entries }) =>
        entries.map(({ id }) => ({ difference: id, path: version ? path : trail.path }))
      )
    );
    const folderReversals = this.wishes.folders.filter(({ path }) => this.#folderGoals.has(path));
    return {
      steps: [...steps.values()].sort((a, b) => a.path < b.path ? -1 : 1),
      merged: new Map(goals.flatMap(({ path, merged }) => merged ? [[path, merged] as const] : [])),
      reversed: goals.flatMap(({ reversed }) => reversed),
      reversals: [...reversals, ...folderReversals.map(({ id, path }) => ({ difference: id, path }))],
      replaced,
      left: [...new Map(this.#left.map((left) => [pathKey(left.path), left])).values()],
    };
  }

  #leave(goal: Goal, obstacle: Obstacle): void {
    this.#goals.delete(goal);
    this.#left.push({ path: goal.trail.isGone ? goal.path : goal.trail.path, obstacle, change: goal.reversed[0] });
  }

  #versionNow({ isGone, path }: Trail): Version | undefined {
    return isGone ? undefined : this.#present.get(path);
  }

  #stays({ trail, path, version }: Goal): boolean {
    return version !== undefined && path === trail.path && this.#versionNow(trail) !== undefined;
  }

  /** The files that keep their places, in the versions that they will have. */
  #staying(): Map<string, Version> {
    const files = new Map(this.#present);
    for (const goal of this.#goals) {
      if (goal.version && this.#stays(goal)) files.set(goal.path, goal.version);
      else if (!goal.trail.isGone) files.delete(goal.trail.path);
    }
    return files;
  }

  /** The folders that there will be, with these files. */
  #finalFolders(files: Map<string, Version>): Set<string> {
    const goals = this.#folderGoals;
    const isLinked = (path: string) => this.past.files.has(path);
    const kept = [...this.past.folders].filter((path) =>
      !goals.has(path) && ![path, ...foldersAbove(path)].some(isLinked)
    );
    const isFree = (path: string) => [path, ...foldersAbove(path)].every((part) => files.get(part)?.type !== "file");
    const made = [...goals].filter(([path, version]) => version && isFree(path)).map(([path]) => path);
    return new Set([...kept, ...made, ...[...kept, ...made, ...files.keys()].flatMap(foldersAbove)]);
  }

  /** Whether `Shared/Plan.md` may be written though `Shared` is a link: a linked folder, or a link that comes back. */
  #mayLeadOn(path: string, version: Version | undefined): boolean {
    return version?.type === "link" &&
      (this.past.files.has(path) ? this.past.folders.has(path) : !this.past.folders.has(path));
  }
}

/** Whether there is a copy of a file, or one can still be made before it is replaced. */
function canBeCopied(version: Version | undefined): boolean {
  return version?.notKept === undefined || version.notKept === "noRoom" || version.notKept === "pending";
}
