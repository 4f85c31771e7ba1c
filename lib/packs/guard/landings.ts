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

/** All that it takes to follow a line's writes. */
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
  /** It is written as `folder/.`, which stands for what is in it. */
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

/** What comes from a temp folder is a rewrite. What is not there is made by the line, or fails it. */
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

/** The target's name is made from the source's, or one source goes to each match of the target. */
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

function withContent(landing: Landing, files: VaultFiles): Landing[] {
  const { source, target } = landing;
  if (!source.isInVault || !source.isFolder || !files.at(target)) return [landing];

  const start = source.path === "" ? 0 : source.path.length + "/".length;
  return files.below(source).map((entry) => ({
    source: { ...source, ...entry },
    target: joinPath(target, entry.path.slice(start)),
  }));
}

const TEST_COMMANDS = ["[", "test", "test-path", "cmp", "diff"];

/** Paths and patterns, as places give them. */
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

/** What the earlier commands of a line have done, as far as it tells a slip from a planned rewrite. */
export class LineSoFar {
  /** The folders that it has made. */
  readonly folders = new PathSet();
  /** The files that it has put its own output into. */
  readonly written = new PathSet();
  /** The files whose text it has taken in. */
  readonly read = new PathSet();
  /** What it has copied, moved or deleted. */
  private readonly handled = new PathSet();
  /** What it has asked about, as in `[ -e a.md ] || cp new.md a.md`. */
  private readonly tested = new PathSet();

  constructor(private readonly context: GuardContext) {}

  /** Whether the line has copied, moved or deleted a file, or a folder above it. */
  hasRemovedOrSaved(path: string): boolean {
    return [path, ...foldersAbove(path)].some((place) => this.handled.has(place));
  }

  /** Whether it has done that, or has checked what is there. */
  hasSavedOrTested(path: string): boolean {
    return this.tested.has(path) || this.hasRemovedOrSaved(path);
  }

  /** Enters what a command looks at. */
  addCommand(command: Command): void {
    for (const path of command.reads) this.read.add(this.pathOf(path));
    if (!TEST_COMMANDS.includes(command.name)) return;
    for (const arg of command.args) this.tested.add(this.pathOf(inFolder(command.cwd, arg)));
  }

  /** Enters one of a command's effects. */
  addEffect({ name }: Command, { action, path, transfer }: FileEffect): void {
    const place = this.pathOf(path);
    if (action === "mkdir") this.addFolder(place);
    if (action === "replace" || name === ">" || name === "add-content") this.written.add(place);
    if (action === "delete" || action === "trash") this.handled.add(place);
    for (const source of transfer?.sources ?? []) this.handled.add(this.pathOf(source));
  }

  /** Enters a folder, and those above it. */
  addFolder(path: string): void {
    for (const folder of [...foldersAbove(path), path]) this.folders.add(folder);
  }

  private pathOf(operand: string): string {
    return locate(operand, this.context).path;
  }
}

// In `for f in *.odt; do … > "${f%.odt}.md"; done`, the wildcard of `*.md` is not any note: it is each name of `*.odt`.

/** Makes the function from a match of `item` to what `made` then is. Undefined if the one is not made from the other. */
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

/** What is there already at the vault path or pattern that an effect writes. */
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
