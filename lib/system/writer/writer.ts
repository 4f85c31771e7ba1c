import { LocalizedError } from "../../messages/mod.ts";
import { type Disk, entryAt, namesOn, openLocked, sameBytes } from "../disk.ts";
import { dirname, pathKey } from "../paths.ts";
import { nativePath, pause, WINDOWS } from "../platform.ts";
import { ifPresent, tryTo } from "../reading.ts";
import { writeAll } from "../stdio.ts";
import { begunRewrites, mayBeInJournal, type Rewrite, writeJournal } from "./journal.ts";
import { DRAFT_PREFIX, JOURNAL_NAME } from "./names.ts";

export type { Rewrite };

/** A file is not as the plan found it, and so was left alone. */
export class ChangedMeanwhile extends Error {}

/** What a new file gets beside its bytes. */
interface Attributes {
  mode?: number;
  modifiedAt?: number;
}

/** How long one writer waits in all for files that another program holds. Elsewhere only network drives do that. */
const PATIENCE_MS = WINDOWS ? 10_000 : 1000;
const LONGEST_PAUSE_MS = 640;
/** So many files share one flush of the journal. They stay open until all are written. */
const BATCH_FILES = 100;
const BATCH_BYTES = 16 * 1024 * 1024;
const OWNER_MAY_WRITE = 0o200;

let drafts = 0;

/** Changes files so that a kill or a power cut loses nothing. Paths are absolute. Call `flush` at the end. */
export class Writer {
  readonly #changedFolders = new Set<string>();
  readonly #sweptFolders = new Set<string>();
  #patienceMs = PATIENCE_MS;
  /** Inside `allOrNone`: what takes back each step so far. */
  #waysBack: (() => void)[] | undefined;

  constructor(private readonly disk: Disk = Deno) {}

  /** Runs `work`, and takes its folders, moves, drafts and removals back if it throws. */
  allOrNone<T>(work: () => T): T {
    const waysBack = this.#waysBack = [] as (() => void)[];
    try {
      return work();
    } catch (error) {
      this.#waysBack = undefined;
      for (const wayBack of waysBack.reverse()) tryTo(wayBack);
      throw error;
    } finally {
      this.#waysBack = undefined;
    }
  }

  /** Makes a folder and those above it, as far as they are missing. */
  makeFolder(path: string, mode?: number): void {
    if (ifPresent(() => this.disk.statSync(path))?.isDirectory) return;
    if (dirname(path) !== path) this.makeFolder(dirname(path));
    this.#change(path, () => this.disk.mkdirSync(path, { recursive: true, mode }));
    this.#waysBack?.push(() => this.remove(path));
  }

  /** Makes a symbolic link. Windows has to be told whether it leads to a folder. */
  makeLink(path: string, target: string, type: "file" | "dir"): void {
    this.makeFolder(dirname(path));
    this.#change(path, () => this.disk.symlinkSync(target, path, { type }));
  }

  /** Moves a file or folder. A file at `to` is replaced. */
  move(from: string, to: string): void {
    this.makeFolder(dirname(to));
    if (pathKey(from) !== pathKey(to)) return this.#rename(from, to);

    // Some file systems take a change of letter case for no change. A move that was killed may have got halfway.
    const halfway = `${to}.vault-hooks-respelling`;
    if (!entryAt(this.disk, halfway)) this.#rename(from, halfway);
    this.#rename(halfway, to);
  }

  /** Removes a file, a link or an empty folder. */
  remove(path: string): void {
    this.#rememberFile(path);
    this.#change(path, () => this.disk.removeSync(path));
  }

  /** Removes a folder if nothing is in it, and returns whether it has. */
  removeIfEmpty(folder: string): boolean {
    this.#sweepDrafts(folder);
    const isEmpty = namesOn(this.disk, folder).length === 0;
    if (isEmpty) this.remove(folder);
    return isEmpty;
  }

  /** Writes and flushes what is to become the file at `path`, and gives the draft's path. A full disk shows here. */
  draft(path: string, pieces: Iterable<Uint8Array>, { mode, modifiedAt }: Attributes = {}): string {
    const folder = dirname(path);
    this.makeFolder(folder);
    this.#sweepDrafts(folder);
    const draft = `${folder}/${DRAFT_PREFIX}-${Deno.pid}-${drafts++}`;
    const file = this.#patiently(() => this.disk.openSync(draft, { write: true, createNew: true, mode }));
    try {
      try {
        for (const piece of pieces) writeAll(piece, file);
        file.syncSync();
      } finally {
        file.close();
      }
      if (mode !== undefined) this.setMode(draft, mode);
      if (modifiedAt !== undefined) this.disk.utimeSync(draft, new Date(modifiedAt), new Date(modifiedAt));
    } catch (error) {
      tryTo(() => this.disk.removeSync(draft));
      throw error;
    }
    this.#waysBack?.push(() => this.disk.removeSync(draft));
    return draft;
  }

  /** Puts a draft in the place of its file, if `isReady` agrees at the last moment. */
  publish(draft: string, path: string, isReady = () => true): void {
    try {
      if (!isReady()) throw new ChangedMeanwhile();
      this.#rememberFile(path);
      this.#change(path, () => this.disk.renameSync(draft, path));
    } catch (error) {
      tryTo(() => this.disk.removeSync(draft));
      throw error;
    }
  }

  /** Sets a file's permissions, where the disk has any. */
  setMode(path: string, mode: number): void {
    if (!WINDOWS) tryTo(() => this.disk.chmodSync(path, mode));
  }

  /**
   * Gives files below `root` new bytes in place, each only while it holds its old ones. Returns why it could not, by
   * path. If the journal cannot be written, it throws.
   */
  rewrite(root: string, rewrites: Iterable<Rewrite>): Map<string, unknown> {
    const failures = new Map<string, unknown>();
    for (const batch of inBatches(rewrites)) {
      this.#withJournal(root, (journal) => {
        writeJournal(journal, batch);
        this.#changedFolders.add(root);
        this.flush();
        this.#overwriteAll(root, batch, failures);
      });
    }
    return failures;
  }

  /** Finishes the files below `root` that a killed writer has left half written. */
  recover(root: string): void {
    if (entryAt(this.disk, `${root}/${JOURNAL_NAME}`)) this.#withJournal(root, () => {});
  }

  /** Makes sure that all new, moved and removed names are on the disk. Windows cannot do that, and need not. */
  flush(): void {
    for (const folder of WINDOWS ? [] : this.#changedFolders) {
      tryTo(() => {
        using file = this.disk.openSync(folder);
        file.syncSync();
      });
    }
    this.#changedFolders.clear();
  }

  /** The journal is also a lock. It stays on the disk only while a file may be half written. */
  #withJournal(root: string, work: (journal: Deno.FsFile) => void): void {
    const path = `${root}/${JOURNAL_NAME}`;
    if (entryAt(this.disk, path)?.isFile === false) {
      throw new LocalizedError(({ files }) => files.databaseForeign(nativePath(path)));
    }
    using journal = openLocked(this.disk, path);
    for (const { path, after, isTorn } of begunRewrites(this.disk, root, journal)) {
      const finish = () => {
        using file = this.#openToOverwrite(`${root}/${path}`);
        if (isTorn) overwrite(file, after);
        file.syncSync();
      };
      // A whole file may be read-only.
      if (isTorn) finish();
      else tryTo(finish);
    }
    try {
      work(journal);
    } finally {
      journal.seekSync(0, Deno.SeekMode.Start);
      if (!begunRewrites(this.disk, root, journal).some(({ isTorn }) => isTorn)) this.remove(path);
    }
  }

  /** All files are written before the first is flushed, which lets the disk do them in one go. */
  #overwriteAll(root: string, batch: Rewrite[], failures: Map<string, unknown>): void {
    const written = new Map<Rewrite, Deno.FsFile>();
    const attempt = (rewrite: Rewrite, step: () => void) => {
      try {
        step();
      } catch (error) {
        failures.set(rewrite.path, error);
        // A disk that is too full for the new bytes still has room for the old.
        const file = written.get(rewrite);
        if (file) tryTo(() => overwrite(file, rewrite.before));
      }
    };

    for (const rewrite of batch) {
      attempt(rewrite, () => {
        const path = `${root}/${rewrite.path}`;
        const info = entryAt(this.disk, path);
        const isReady = () => info?.isFile === true && sameBytes(this.disk.readFileSync(path), rewrite.before);
        if (!info || !isReady()) throw new ChangedMeanwhile();
        if (!suitsOverwriting(info) || !mayBeInJournal(this.disk, root, rewrite.path)) {
          return this.publish(this.draft(path, [rewrite.after], { mode: info.mode ?? undefined }), path, isReady);
        }
        const file = this.#openToOverwrite(path);
        written.set(rewrite, file);
        overwrite(file, rewrite.after);
      });
    }
    for (const [rewrite, file] of written) {
      attempt(rewrite, () => file.syncSync());
      file.close();
    }
  }

  #openToOverwrite(path: string): Deno.FsFile {
    return this.#patiently(() => this.disk.openSync(path, { write: true }));
  }

  #rename(from: string, to: string): void {
    this.#change(to, () => this.disk.renameSync(from, to));
    this.#changedFolders.add(dirname(from));
    this.#waysBack?.push(() => this.#rename(to, from));
  }

  /** Inside `allOrNone`, notes how to get back what is at a path now. */
  #rememberFile(path: string): void {
    if (!this.#waysBack) return;
    const old = ifPresent(() => ({ bytes: this.disk.readFileSync(path), mode: this.disk.statSync(path).mode }));
    this.#waysBack.push(() =>
      old ? this.publish(this.draft(path, [old.bytes], { mode: old.mode ?? undefined }), path) : this.remove(path)
    );
  }

  /** Removes the drafts that a killed process has left in a folder. It comes before this writer's first one there. */
  #sweepDrafts(folder: string): void {
    if (this.#sweptFolders.has(folder)) return;
    this.#sweptFolders.add(folder);
    const leftOver = namesOn(this.disk, folder).filter((name) => name.startsWith(DRAFT_PREFIX));
    for (const name of leftOver) tryTo(() => this.disk.removeSync(`${folder}/${name}`));
  }

  /** Adds a name to its folder, or takes it away. */
  #change(path: string, step: () => void): void {
    this.#patiently(step);
    this.#changedFolders.add(dirname(path));
  }

  #patiently<T>(step: () => T): T {
    for (let pauseMs = 10;; pauseMs *= 2) {
      try {
        return step();
      } catch (error) {
        if (!isHeld(error) || pauseMs > Math.min(this.#patienceMs, LONGEST_PAUSE_MS)) throw error;
        this.#patienceMs -= pauseMs;
        pause(pauseMs);
      }
    }
  }
}

/** Windows denies access to a file that another program has open, or reports error 32 or 33. */
function isHeld(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return error.name === "PermissionDenied" || error.name === "Busy" ||
    (WINDOWS && /\(os error 3[23]\)/.test(error.message));
}

/** A second hard link may lie outside the vault, and must not change too. A read-only file can only be replaced. */
function suitsOverwriting({ nlink, mode }: Deno.FileInfo): boolean {
  return (nlink ?? 1) <= 1 && (WINDOWS || ((mode ?? 0) & OWNER_MAY_WRITE) !== 0);
}

/** Never empties the file first, so that a program which watches it sees no empty note. */
function overwrite(file: Deno.FsFile, bytes: Uint8Array): void {
  file.seekSync(0, Deno.SeekMode.Start);
  writeAll(bytes, file);
  file.truncateSync(bytes.length);
}

function* inBatches(rewrites: Iterable<Rewrite>): Generator<Rewrite[]> {
  let batch: Rewrite[] = [];
  let bytes = 0;
  for (const rewrite of rewrites) {
    batch.push(rewrite);
    bytes += rewrite.before.length + rewrite.after.length;
    if (batch.length < BATCH_FILES && bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
