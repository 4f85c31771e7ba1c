// Whether a change has cost the user something that nobody plainly asked for.
import { pathKey } from "../system/mod.ts";
import { isTextDocument, isVisible } from "../vault/mod.ts";
import type { Call } from "./facts.ts";
import { isDocument } from "./observe/mod.ts";
import type { Contents, Loss } from "./store/mod.ts";
import { CUT_DOWN_SHARE, isKept, sameContent, type Version } from "./versions.ts";

/** What a change did to a file, as far as a loss goes. */
interface FileChange {
  path: string;
  from?: string;
  before?: Version;
  after?: Version;
  overwritten?: Version;
}

/** Two versions of a note, with their texts if those are known. */
interface Texts {
  before: Version;
  after: Version;
  oldText?: string;
  newText?: string;
}

/** From these sizes on, losing most of a note counts: for one that the call names, and for one that it does not. */
export const LONG_NOTE_BYTES = 800;
const SHORT_NOTE_BYTES = 100;
/** A note that keeps no more than this share of its words is replaced. */
const SHARE_OF_WORDS = 0.4;

/** Whether a file is one that people write in Obsidian. */
export function isVaultNote(path: string): boolean {
  return isVisible(path) && isTextDocument(path);
}

/** What a change has lost, if anything, beyond what `call` has plainly asked for. */
export function lossOf(change: FileChange, call: Call | undefined, contents: Contents): Loss | undefined {
  const path = change.from ?? change.path;
  const { before, after, overwritten } = change;
  if (overwritten?.size && isVaultNote(change.path)) return "replaced";
  if (overwritten?.size && isVisible(change.path) && isDocument(change.path)) return "removedAttachment";
  if (before?.type !== "file") return undefined;

  const isNamed = call?.named.some((named) => pathKey(named) === pathKey(path)) ?? false;
  if (!isVisible(path) || !isDocument(path)) return after || isNamed ? undefined : "removedFile";
  // Obsidian does not see into `.trash`, or any other dot folder.
  if (!after || !isVisible(change.path)) {
    if (isNamed) return undefined;
    return isVaultNote(path) ? "removed" : "removedAttachment";
  }
  if (sameContent(before, after) || call?.namesOldText) return undefined;
  if (!isVaultNote(path)) {
    const hasShrunk = before.size > 0 && after.size <= before.size * CUT_DOWN_SHARE;
    return hasShrunk && (!isNamed || after.size === 0) ? "shrunkAttachment" : undefined;
  }
  return lossOfText({ before, after, oldText: contents.textOf(before), newText: contents.textOf(after) }, { isNamed });
}

/** What a note has lost between two versions, if anything. */
export function lossOfText(
  { before, after, oldText, newText }: Texts,
  { isNamed }: { isNamed: boolean },
): Loss | undefined {
  if (isBlank(after, newText)) return isBlank(before, oldText) ? undefined : "emptied";
  // It has become binary, or has grown so far that it is a dump and not the note.
  const isNoText = isKept(after) || (after.notKept === "tooLarge" && after.size > 2 * before.size);
  if (oldText?.trim() && newText === undefined && isNoText) return "replaced";
  if (before.size < (isNamed ? LONG_NOTE_BYTES : SHORT_NOTE_BYTES)) return undefined;
  if (after.size <= before.size * CUT_DOWN_SHARE) return "cutDown";
  if (oldText === undefined || newText === undefined) return undefined;
  return shareKept(oldText, newText) <= SHARE_OF_WORDS ? "replaced" : undefined;
}

function isBlank(version: Version, text: string | undefined): boolean {
  return version.size === 0 || text?.trim() === "";
}

/** The share of the old text's different words that the new one still has. Any two texts share their commonest. */
function shareKept(before: string, after: string): number {
  const oldWords = before.split(/\s+/);
  const newWords = new Set(after.split(/\s+/));
  // Scripts without blanks make one word of a whole line, and a small change would seem to replace it.
  const hasWords = before.length / oldWords.length < 30;
  const different = new Set(oldWords);
  return hasWords ? different.intersection(newWords).size / different.size : 1;
}
