import { isReadOnDemand } from "../../instructions/instruction_files.ts";
import type { DeadLink } from "../../links/link_check.ts";
import { isLikelyMistake, type LinkIndex } from "../../links/link_index.ts";
import { splitTarget } from "../../markdown/split_target.ts";
import { isNote } from "../../vault/vault_path.ts";
import type { Instruction } from "./instruction.ts";

/** A variable, a bracket, a wildcard, an ellipsis, the home folder, a date's format, or a made-up path. */
const PLACEHOLDER = /[$<{[*…]|\.\.\.|^~|YYYY|\bpath\/to\//;
/** A real destination has an extension, a folder or a fragment. */
const PART_OF_A_PATH = /[./#]/;

const LINK_OR_TAG = /!?\[\[[^[\]]*\]\]|#\S+/g;
const LIST_MARKER = /^\s*(?:[-*+]|\d+[.)])\s/;
/** Words that send the reader to what follows them. */
const POINTER = /\b(?:see|read|follow|consult|siehe|lies|befolge|beachte)(?: also| auch)?:? !?$/i;
const POINTER_LENGTH = 20;

/** Whether a dead link only shows a format, as in `[title](url)` or "connect notes with [[wikilinks]]". */
export function isExampleLink(dead: DeadLink, file: Instruction, index: LinkIndex): boolean {
  if (PLACEHOLDER.test(dead.target)) return true;
  if (dead.style === "markdown") return !PART_OF_A_PATH.test(dead.target) && index.hint(dead) === undefined;

  const { path } = splitTarget(dead);
  return !path.includes("/") && !isNote(path) && !isLikelyMistake(dead, index) && !pointsSomewhere(dead, file);
}

/** An example is part of a sentence about links. One that is a property, a line of its own, or follows "see" is not. */
function pointsSomewhere({ offset }: DeadLink, { note, role }: Instruction): boolean {
  const { text } = note;
  if (offset < note.bodyStart || POINTER.test(text.slice(Math.max(offset - POINTER_LENGTH, 0), offset))) return true;

  const end = text.indexOf("\n", offset);
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, end < 0 ? undefined : end);
  // In a command or skill, a list of links is more often the pattern for a note that is to be written.
  const content = isReadOnDemand(role) ? line : line.replace(LIST_MARKER, "");
  return content.replace(LINK_OR_TAG, "").trim() === "";
}
