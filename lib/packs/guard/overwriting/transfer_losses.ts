// What a move or a copy replaces.
import type { FileEffect, Transfer } from "../../../shell/command.ts";
import { hasUnknown, isLiteral, isPattern, lastName } from "../../../shell/words.ts";
import { pathKey } from "../../../system/paths.ts";
import { readNamedFile } from "../../../vault/read_note.ts";
import type { Overwrite } from "../concern.ts";
import { isLitter } from "../scale_of.ts";
import { holdsWriting } from "./holds_writing.ts";
import { isFolderByNow, type Landing, landings, type WriteContext } from "./landings.ts";

/** For each vault path to which the line has moved a file, that file. Both are spelled by `pathKey`. */
export type Arrivals = Map<string, string>;

const EXTENSION = /\.\w+$/;
/** As in `Plan_new.md` or `Plan.tmp.md`, or `temp.md` alone. */
const DRAFT_ENDING = /(?:^|[._-])te?mp$|[._-](?:new|fixed|updated)$/;

/** The losses by a move or copy to the vault path or pattern `target`. Enters what arrives. */
export function transferLosses(
  effect: FileEffect,
  transfer: Transfer,
  target: string,
  arrivals: Arrivals,
  context: WriteContext,
): Overwrite[] {
  const losses: Overwrite[] = [];
  if (movesUnknownFilesOntoOneName(transfer, target, context)) losses.push({ kind: "movesOntoOneName", path: target });

  const newFolders: string[] = [];
  for (const landing of landings(effect, transfer, target, context)) {
    const { source, target: path } = landing;
    if (source.isFolder) newFolders.push(path);
    if (source.isFolder || pathKey(source.path) === pathKey(path)) continue;

    const earlier = arrivals.get(pathKey(path));
    if (transfer.move && !isTempFile(landing, context)) arrivals.set(pathKey(path), pathKey(source.path));
    if (!transfer.overwrites || isTempFile(landing, context) || context.soFar.hasSavedOrTested(path)) continue;

    if (earlier !== undefined && earlier !== pathKey(source.path)) losses.push({ kind: "movesOntoOneName", path });
    else if (replacesText(landing, context)) losses.push({ kind: "replacesNotes", path });
  }
  for (const folder of newFolders) context.soFar.addFolder(folder);
  return losses;
}

/** As in `xargs -I{} mv {} Reading`. A name without an extension was meant to be a folder. */
function movesUnknownFilesOntoOneName(transfer: Transfer, target: string, context: WriteContext): boolean {
  const { move, overwrites, oneByOne, intoFolder, sources } = transfer;
  if (!move || !overwrites || !oneByOne || intoFolder) return false;

  const areMany = sources.some((source) => hasUnknown(source) && isPattern(source));
  return areMany && isLiteral(target) && !lastName(target).includes(".", 1) && !isFolderByNow(target, context);
}

/** The line has written it, or it is called as a new version or a backup of the target is. */
function isTempFile({ source, target }: Landing, { soFar }: WriteContext): boolean {
  const name = pathKey(lastName(source.path));
  return isLitter(name) || isVersionOf(pathKey(lastName(target)), name) || soFar.written.has(source.path);
}

/** Versions of `plan.md` are `plan.md.old`, `plan_new.md`, and a plain `temp.md`. */
function isVersionOf(original: string, name: string): boolean {
  if (name.startsWith(`${original}.`)) return true;

  const stem = name.replace(EXTENSION, "");
  if (!DRAFT_ENDING.test(stem)) return false;
  const draftOf = stem.replace(DRAFT_ENDING, "");
  return draftOf === "" || draftOf === original.replace(EXTENSION, "");
}

function replacesText({ source, target }: Landing, { files, vault, soFar }: WriteContext): boolean {
  const old = files.at(target);
  if (!old || !holdsWriting(old.path) || !files.hasContent(old) || soFar.written.has(target)) return false;
  if (!source.isInVault) return true;

  const before = readNamedFile(vault, old.path);
  const after = readNamedFile(vault, source.path);
  if (before.kind !== "found" || after.kind !== "found") return true;
  return before.value.trim() !== "" && after.value !== before.value;
}
