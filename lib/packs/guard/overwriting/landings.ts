import type { FileEffect, Transfer } from "../../../shell/command.ts";
import { hasUnknown, isLiteral, lastName, literalPath } from "../../../shell/words.ts";
import { joinPath } from "../../../vault/vault_path.ts";
import type { GuardContext } from "../guard_context.ts";
import { locate } from "../locate.ts";
import type { Entry, VaultFiles } from "../vault_files.ts";
import type { LineSoFar } from "./line_so_far.ts";
import { entriesWritten, nameInLoop } from "./name_in_loop.ts";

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
