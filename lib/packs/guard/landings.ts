// Helps overwrites.ts to follow a line's writes: where moved and copied files land, which files a loop writes, and what
// the line's earlier commands have done.
import {
  type Command,
  type FileEffect,
  fits,
  hasUnknown,
  inFolder,
  isLiteral,
  isPattern,
  lastName,
  literalPath,
  splitAtWildcards,
  type Transfer,
} from "../../shell/mod.ts";
import { pathKey } from "../../system/mod.ts";
import { foldersAbove, joinPath, splitPath } from "../../vault/mod.ts";
import type { GuardContext } from "./concern.ts";
import { locate } from "./locate.ts";
import type { Entry, VaultFiles } from "./vault_files.ts";

/** The guard's context, with the files on disk and what the line has done so far. */
export interface WriteContext extends GuardContext {
  files: VaultFiles;
  soFar: LineSoFar;
}

/** A file or folder, and the vault path at which it arrives. */
export interface Landing {
  source: Source;
  target: string;
}

/** What is moved or copied. Its path is absolute if it lies outside the vault. */
interface Source extends Entry {
  isInVault: boolean;
  /** The operand is `folder/.`, which means the folder's contents. */
  isContent: boolean;
}

/** Where the files of a move or copy arrive, if its target is the vault path or pattern `target`. */
export function landings(effect: FileEffect, transfer: Transfer, target: string, context: WriteContext): Landing[] {
  if (hasUnknown(target)) return [];
  const sources = transfer.sources.flatMap((operand) => sourcesAt(operand, context));
  const direct = isLiteral(target)
    ? landingsAt(literalPath(target), sources, transfer, context)
    : landingsInLoop(effect, transfer, target, sources, context);
  return transfer.mergesFolders ? direct.flatMap((landing) => withContent(landing, context.files)) : direct;
}

/** Whether a vault path is a folder, or has been made one by the line. */
export function isFolderByNow(path: string, { files, soFar }: WriteContext): boolean {
  return files.at(path)?.isFolder || soFar.folders.has(path);
}

/**
 * The files and folders that a source operand names. Leaves out temp files, since moving one into place is a normal
 * rewrite, and missing files, which the line either creates or fails on.
 */
function sourcesAt(operand: string, context: WriteContext): Source[] {
  const { zone, path } = locate(operand, context);
  const isContent = lastName(operand) === ".";
  if (zone === "vault") return context.files.matching(path).map((entry) => ({ ...entry, isInVault: true, isContent }));
  return zone === "outside" && isLiteral(path) ? [{ path, isFolder: isContent, isInVault: false, isContent }] : [];
}

function landingsAt(target: string, sources: Source[], transfer: Transfer, context: WriteContext): Landing[] {
  if (isFolderByNow(target, context)) {
    return sources.map((source) => ({
      source,
      target: source.isContent ? target : joinPath(target, lastName(source.path)),
    }));
  }

  const areSeveral = sources.length > 1 || transfer.sources.length > 1;
  const isRefused = transfer.intoFolder || (areSeveral && !transfer.oneByOne);
  return sources.filter(({ isFolder }) => isFolder || !isRefused).map((source) => ({ source, target }));
}

/**
 * Landings for a target with wildcards. Either the target's name is built from the source's, as in `mv "$f" "$f.old"`,
 * or one source goes to each match, as in `cp a.md "$f"`.
 */
function landingsInLoop(
  effect: FileEffect,
  transfer: Transfer,
  target: string,
  sources: Source[],
  context: WriteContext,
): Landing[] {
  if (transfer.sources.length !== 1) return [];

  const pattern = locate(transfer.sources[0], context).path;
  if (isLiteral(pattern)) {
    const targets = entriesWritten(target, effect, context.files, context);
    return targets.flatMap(({ path }) => landingsAt(path, sources, transfer, context));
  }
  const nameFor = nameInLoop(pattern, target);
  return nameFor ? sources.flatMap((source) => landingsAt(nameFor(source.path), [source], transfer, context)) : [];
}

/** Replaces a folder that merges into an existing one by a landing for each entry inside it. */
function withContent(landing: Landing, files: VaultFiles): Landing[] {
  const { source, target } = landing;
  if (!source.isInVault || !source.isFolder || !files.at(target)) return [landing];

  const start = source.path === "" ? 0 : source.path.length + "/".length;
  return files.below(source).map((entry) => ({
    source: { ...source, ...entry },
    target: joinPath(target, entry.path.slice(start)),
  }));
}

// Names made in a loop. `for f in *.odt; do … > "${f%.odt}.md"; done` is read as a write to `*.md`. That does not mean
// every note, only those named after a match of `*.odt`.

/** The existing files and folders that an effect writes to, given its vault path or pattern. */
export function entriesWritten(
  pattern: string,
  { loopItem }: FileEffect,
  files: VaultFiles,
  context: GuardContext,
): Entry[] {
  const item = loopItem !== undefined && isPattern(pattern) ? locate(loopItem, context) : undefined;
  const nameFor = item && nameInLoop(item.path, pattern);
  if (!nameFor) return files.matching(pattern);

  const matches = item.zone === "vault" ? files.matching(item.path) : [];
  return matches.flatMap(({ path }) => files.at(nameFor(path)) ?? []);
}

/**
 * Returns a function from a match of `item` to the name that the loop makes: for `*.odt` and `*.md`, it turns `a.odt`
 * into `a.md`. Returns undefined if the two patterns have different wildcards.
 */
function nameInLoop(item: string, made: string): ((match: string) => string) | undefined {
  const byPath = withSameWildcards(item, made);
  if (byPath) return byPath;

  const { folder, name } = splitPath(made);
  const byName = isLiteral(folder) ? withSameWildcards(lastName(item), name) : undefined;
  return byName && ((match) => joinPath(folder, byName(splitPath(match).name)));
}

function withSameWildcards(item: string, made: string): ((match: string) => string) | undefined {
  const from = splitAtWildcards(item);
  const to = splitAtWildcards(made);
  if (from.middle === "" || from.middle !== to.middle) return undefined;
  return (match) => to.start + match.slice(from.start.length, match.length - from.end.length) + to.end;
}

const TEST_COMMANDS = ["[", "test", "test-path", "cmp", "diff"];

/**
 * What a line's earlier commands have done. This tells a mistake from a planned rewrite, such as one after a backup.
 */
export class LineSoFar {
  /** Folders that the line has made. */
  readonly folders = new PathSet();
  /** Files that the line has written its own output to. */
  readonly written = new PathSet();
  /** Files that the line has read. */
  readonly read = new PathSet();
  /** Paths that the line has copied, moved or deleted. */
  private readonly removedOrSaved = new PathSet();
  /** Paths that the line has tested, as in `[ -e a.md ] || cp new.md a.md`. */
  private readonly tested = new PathSet();

  constructor(private readonly context: GuardContext) {}

  /** Whether the line has copied, moved or deleted a file, or a folder above it. */
  hasRemovedOrSaved(path: string): boolean {
    return [path, ...foldersAbove(path)].some((place) => this.removedOrSaved.has(place));
  }

  /** Whether the line has tested, copied, moved or deleted a file. */
  hasSavedOrTested(path: string): boolean {
    return this.tested.has(path) || this.hasRemovedOrSaved(path);
  }

  /** Records the files that a command reads or tests. */
  addCommand(command: Command): void {
    for (const path of command.reads) this.read.add(this.pathOf(path));
    if (!TEST_COMMANDS.includes(command.name)) return;
    for (const arg of command.args) this.tested.add(this.pathOf(inFolder(command.cwd, arg)));
  }

  addEffect({ name }: Command, { action, path, transfer }: FileEffect): void {
    const place = this.pathOf(path);
    if (action === "mkdir") this.addFolder(place);
    if (action === "replace" || name === ">" || name === "add-content") this.written.add(place);
    if (action === "delete" || action === "trash") this.removedOrSaved.add(place);
    for (const source of transfer?.sources ?? []) this.removedOrSaved.add(this.pathOf(source));
  }

  /** Records a new folder and its parents. */
  addFolder(path: string): void {
    for (const folder of [...foldersAbove(path), path]) this.folders.add(folder);
  }

  private pathOf(operand: string): string {
    return locate(operand, this.context).path;
  }
}

/** A set of `Place` paths. A pattern in the set also stands for every path that it matches. */
class PathSet {
  private readonly paths = new Set<string>();
  private readonly patterns = new Set<string>();

  add(path: string): void {
    if (isLiteral(path)) this.paths.add(pathKey(literalPath(path)));
    else this.patterns.add(pathKey(path));
  }

  has(path: string): boolean {
    const key = pathKey(path);
    return this.paths.has(key) || [...this.patterns].some((pattern) => pattern === key || fits(pattern, key));
  }
}
