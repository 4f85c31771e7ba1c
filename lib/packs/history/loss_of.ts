// Whether a change has cost the user something that its call did not plainly ask for.
import type { RecordedCall } from "../../changes/calls.ts";
import type { Change } from "../../changes/change.ts";
import type { ContentStore } from "../../changes/content_store.ts";
import { isKept, type Version } from "../../changes/version.ts";
import { isDocument } from "../../changes/what_is_followed.ts";
import { isTextDocument, isVisible } from "../../vault/vault_path.ts";

/** The ways in which a note's text can be lost, and the removal of an attachment or of any other file. */
export const LOSSES = ["removed", "emptied", "replaced", "cutDown", "removedAttachment", "removedFile"] as const;
type Loss = typeof LOSSES[number];

/** From these sizes on, losing most of a note counts: for one that the call names, and for one that it does not. */
const LONG_NOTE_BYTES = 800;
const SHORT_NOTE_BYTES = 100;
/** A note that keeps no more than this share of its size is cut down, and of its words, replaced. */
const SHARE_OF_SIZE = 0.6;
const SHARE_OF_WORDS = 0.4;

/** Whether a file is one that people write in Obsidian. */
export function isVaultNote(path: string): boolean {
  return isVisible(path) && isTextDocument(path);
}

/** What a change has lost, if anything. */
export function lossOf(
  change: Change,
  call: Pick<RecordedCall, "namesOldText">,
  isNamed: (path: string) => boolean,
  contents: Pick<ContentStore, "textOf">,
): Loss | undefined {
  const path = change.from ?? change.path;
  const { before, after, overwritten } = change;
  if (overwritten?.size && isVaultNote(change.path)) return "replaced";
  if (before?.type !== "file") return undefined;
  if (!isVisible(path) || !isDocument(path)) return after || isNamed(path) ? undefined : "removedFile";

  // Obsidian does not see into `.trash`, or any other dot folder.
  if (!after || !isVisible(change.path)) {
    if (isNamed(path)) return undefined;
    return isVaultNote(path) ? "removed" : "removedAttachment";
  }
  if (change.kind !== "changed" || !isVaultNote(path) || call.namesOldText) return undefined;

  const textBefore = contents.textOf(before);
  const textAfter = contents.textOf(after);
  if (isBlank(after, textAfter)) return isBlank(before, textBefore) ? undefined : "emptied";
  if (textBefore?.trim() && textAfter === undefined && isNoLongerText(before, after)) return "replaced";
  if (before.size < (isNamed(path) ? LONG_NOTE_BYTES : SHORT_NOTE_BYTES)) return undefined;
  if (after.size <= before.size * SHARE_OF_SIZE) return "cutDown";
  if (textBefore === undefined || textAfter === undefined) return undefined;
  return shareKept(textBefore, textAfter) <= SHARE_OF_WORDS ? "replaced" : undefined;
}

/** Of a version without text: it is binary, or has grown so far that it is a dump and not the note. */
function isNoLongerText(before: Version, after: Version): boolean {
  return isKept(after) || (after.notKept === "tooLarge" && after.size > 2 * before.size);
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
