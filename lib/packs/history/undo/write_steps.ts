// Puts an undo's steps on disk. It touches a path only while that is as the plan found it, never removes a folder with
// anything in it, and never goes through a link. A step that is done already is passed over, so it can run again.
import { lookAt, type Scan, startScan, versionOnDisk } from "../../../changes/compare_file.ts";
import type { Ledger } from "../../../changes/ledger.ts";
import { type Difference, isKept, sameContent, sameVersion, type Version } from "../../../changes/version.ts";
import { versionOfInfo } from "../../../changes/version_reader.ts";
import { DRAFT_NAME, isSkipped } from "../../../changes/what_is_followed.ts";
import { LocalizedError } from "../../../messages/localized_error.ts";
import { ifPresent, namesIn, statIfPresent, valueIfPresent } from "../../../system/look.ts";
import { foldersAbove, joinPath, splitPath } from "../../../vault/vault_path.ts";
import { withPartners } from "./impossible_steps.ts";
import { hasPlainWay, isSafePath } from "./may_write.ts";
import { movedFolders } from "./moved_folders.ts";
import { Spellings } from "./spellings.ts";
import type { LeftPath, LeftReason } from "./undo_plan.ts";

/** Thrown by a step that finds its path changed. */
class ChangedMeanwhile extends Error {}

function contentMissing(): Error {
  return new LocalizedError((messages) => messages.undo.contentMissing);
}

/** Gives the paths that had to be left. */
export function writeSteps(ledger: Ledger, steps: Difference[]): LeftPath[] {
  const writer = new StepWriter(ledger, steps);
  writer.forEachOpen((step) => writer.check(step));
  // Renaming is safest, and the only way for a file whose content is not kept. One move can make room for the next.
  let count: number;
  do {
    count = writer.open.size;
    writer.forEachOpen((step) => writer.rename(step));
  } while (writer.open.size < count && writer.hasOpenMoves());

  writer.forEachOpen((step) => writer.carryUnfollowed(step));
  writer.forEachOpen((step) => writer.clear(step), { innermostFirst: true });
  writer.forEachOpen((step) => writer.create(step));
  return [...writer.left].map(([path, reason]) => ({ path, reason }));
}

class StepWriter {
  /** The steps that are neither done nor left. */
  readonly open: Set<Difference>;
  readonly left = new Map<string, LeftReason>();
  readonly #root: string;
  readonly #scan: Scan;
  readonly #stepAt: Map<string, Difference>;
  /** The paths whose file a step takes elsewhere. */
  readonly #sources: Set<string | undefined>;
  readonly #movedFolders: Map<string, string>;
  readonly #spellings: Spellings;

  constructor(private readonly ledger: Ledger, steps: Difference[]) {
    this.open = new Set(steps);
    this.#root = ledger.vault.root;
    this.#scan = startScan(ledger, Infinity);
    this.#stepAt = new Map(steps.map((step) => [step.path, step]));
    this.#movedFolders = movedFolders(steps);
    this.#spellings = new Spellings(this.#root, [...this.#stepAt.keys()]);
    this.#sources = new Set(steps.map((step) => step.movedFrom));
  }

  /** Runs one phase. A step that fails is left, and so are the steps that a move ties to it. */
  forEachOpen(work: (step: Difference) => void, { innermostFirst = false } = {}): void {
    this.#spellings.lookAgain();
    const order = innermostFirst ? [...this.open].sort((a, b) => b.path.length - a.path.length) : [...this.open];
    for (const step of order) {
      try {
        work(step);
      } catch (error) {
        this.left.set(
          step.path,
          error instanceof ChangedMeanwhile ? { kind: "changedSince" } : { kind: "failed", error },
        );
      }
    }
    const leftPaths = withPartners([...this.open], new Set(this.left.keys()));
    for (const step of this.open) {
      if (!leftPaths.has(step.path)) continue;
      this.open.delete(step);
      if (!this.left.has(step.path)) this.left.set(step.path, { kind: "blocked" });
    }
  }

  hasOpenMoves(): boolean {
    return [...this.open].some((step) => step.movedFrom !== undefined);
  }

  /** Sorts out what is done already, and what may not be done. */
  check(step: Difference): void {
    if (!isSafePath(step.path) || !isSafePath(step.movedFrom ?? step.path)) {
      this.left.set(step.path, { kind: "unsafe" });
      return;
    }
    const now = this.#onDisk(step.path);
    if (sameVersion(now, step.after)) this.open.delete(step);
    else if (!this.#isReady(step, now)) throw new ChangedMeanwhile();
    // Pruning may have dropped it while the user was asked. That has to be known before anything is removed.
    else if (step.after?.content && !this.ledger.contents.has(step.after.content)) throw contentMissing();
  }

  rename(step: Difference): void {
    const { path, movedFrom } = step;
    if (movedFrom === undefined || !hasPlainWay(this.#root, path)) return;
    // In a folder that has only been respelled, the file is at both paths at once. It is written anew instead.
    if (this.#spellings.isOther(splitPath(path).folder)) return;
    if (this.#onDisk(path) || !sameVersion(this.#onDisk(movedFrom), step.after)) return;
    this.#makeFoldersAbove(path);
    Deno.renameSync(this.#absolute(movedFrom), this.#absolute(path));
    this.open.delete(step);
  }

  /** Takes along what lies in a moved folder and is in no journal, such as a repository's `.git`. */
  carryUnfollowed({ path }: Difference): void {
    const target = this.#movedFolders.get(path);
    if (target === undefined || this.#onDisk(path)?.type !== "folder" || this.#onDisk(target)?.type !== "folder") {
      return;
    }
    for (const name of namesIn(this.#absolute(path)).filter((name) => isSkipped(path, name))) {
      const to = this.#absolute(`${target}/${name}`);
      if (!ifPresent(() => Deno.lstatSync(to))) Deno.renameSync(this.#absolute(`${path}/${name}`), to);
    }
  }

  /** Removes what has to go, or to make way for something of another type. */
  clear(step: Difference): void {
    if (!step.before || (step.before.type === "file" && step.after?.type === "file")) return;
    const now = this.#onDisk(step.path);
    // A file that was moved back may have brought its folder along.
    if (now?.type === "folder" && step.after?.type === "folder") return;
    if (!this.#isReady(step, now)) throw new ChangedMeanwhile();
    if (now && !isKept(now)) throw new ChangedMeanwhile();
    const holdsMore = now?.type === "folder" && namesIn(this.#absolute(step.path)).length > 0;
    if (now && !holdsMore) Deno.removeSync(this.#absolute(step.path));
    if (!step.after) this.open.delete(step);
  }

  create(step: Difference): void {
    const { path, after } = step;
    if (!after) return;
    if (!hasPlainWay(this.#root, path)) {
      this.left.set(path, { kind: "blocked" });
      return;
    }
    this.#makeFoldersAbove(path);
    if (after.type === "file") this.#writeFile(step, after);
    else if (after.type === "link") Deno.symlinkSync(after.target ?? "", this.#absolute(path));
    else this.#makeFolder(path);
    this.open.delete(step);
  }

  /** By a draft and one rename, so that a kill leaves the old bytes or the new. */
  #writeFile(step: Difference, after: Version): void {
    const bytes = this.ledger.contents.bytesOf(after);
    if (!bytes) throw contentMissing();
    const draft = this.#absolute(joinPath(splitPath(step.path).folder, DRAFT_NAME));
    ifPresent(() => Deno.removeSync(draft));
    try {
      Deno.writeFileSync(draft, bytes, { createNew: true, mode: after.mode });
      // A note that comes back keeps its place among the recent ones. One that is changed has to look new to a sync.
      if (!step.before) Deno.utimeSync(draft, new Date(), new Date(after.modifiedAt));
      const now = this.#underAnySpelling(step.path);
      if (now && (now.type !== "file" || !isKept(now) || !sameContent(now, step.before))) throw new ChangedMeanwhile();
      Deno.renameSync(draft, this.#absolute(step.path));
    } finally {
      ifPresent(() => Deno.removeSync(draft));
    }
  }

  #makeFoldersAbove(path: string): void {
    if (statIfPresent(this.#absolute(splitPath(path).folder))) return;
    for (const folder of foldersAbove(path)) this.#makeFolder(folder);
  }

  #makeFolder(path: string): void {
    if (this.#underAnySpelling(path)?.type === "folder") return this.#spellings.respell(path);
    const mode = this.#stepAt.get(path)?.after?.mode;
    Deno.mkdirSync(this.#absolute(path), { mode: mode === undefined ? undefined : mode | 0o700 });
  }

  /** A path may be empty already, because its file has been moved or it has been cleared. */
  #isReady(step: Difference, now: Version | undefined): boolean {
    if (sameContent(now, step.before)) return true;
    return !now && (this.#sources.has(step.path) || step.before?.type !== step.after?.type);
  }

  /** What is at a path, under exactly that spelling. */
  #onDisk(path: string): Version | undefined {
    const version = this.#underAnySpelling(path);
    return version && !this.#spellings.isOther(path) ? version : undefined;
  }

  /** What the file system finds at a path. Behind a link, nothing is. */
  #underAnySpelling(path: string): Version | undefined {
    const entry = hasPlainWay(this.#root, path) ? valueIfPresent(lookAt(this.#scan, path)) : undefined;
    if (!entry) return undefined;
    if (entry.isDirectory) return versionOfInfo("folder", entry);
    return versionOnDisk(this.#scan, path, { kind: "found", value: entry });
  }

  #absolute(path: string): string {
    return `${this.#root}/${path}`;
  }
}
