import { endsInPointer, hasGenericName, hasPlaceholder } from "../../instructions/example_marks.ts";
import { isReadOnDemand } from "../../instructions/instruction_files.ts";
import type { DeadLink } from "../../links/link_check.ts";
import type { LinkIndex } from "../../links/link_index.ts";
import type { Instruction } from "./instruction.ts";

/** The text on a link's line, on either side of its start. */
interface Surroundings {
  before: string;
  after: string;
}

/** What marks an example stands near it, and the bound keeps a long line from taking quadratic time. */
const REACH = 200;

/** A real destination has an extension, a folder or a fragment. */
const PART_OF_A_PATH = /[./#]/;

/** All that follows these in their sentence is an example. */
const FOR_EXAMPLE =
  /\b(?:e\. ?g\.|z\. ?b\.|for (?:example|instance)\b|beispielsweise\b|zum beispiel\b|(?:examples?|beispiele?)\**:)/i;
const END_OF_SENTENCE = /[.!?]\s/;
/** These mark only the links right after them. */
const ENDS_IN_LIKE = /\b(?:like|such as|wie|etwa):?$/i;
/** These stand before real links too, as in "use [[Meeting Template]]". */
const ENDS_IN_USE = /\b(?:use|using|write|as|with|verwende|nutze|benutze|schreibe|als|mit):?$/i;
const SPEAKS_OF_LINKS = /link|syntax|bracket|embed|klammer|einbett/i;
const EXAMPLE_HEADING = /\b(?:examples?|beispiele?)\b/i;

/** A whole wikilink, with the comma or conjunction that joins it to the next. */
const LISTED_LINK = /!?\[\[[^[\]]*\]\][,/\s]*(?:(?:or|and|oder|und)\s)?/g;
const OPENING_MARKS = /[\s!"'„“*_(]+$/;
const LIST_MARKER_ALONE = /^\s*(?:[-*+]|\d+[.)])$/;

/** Whether a dead link only shows a format, as in `[title](url)` or "connect notes with [[wikilinks]]". */
export function isExampleLink(dead: DeadLink, file: Instruction, index: LinkIndex): boolean {
  if (hasPlaceholder(dead.target)) return true;
  // The file is there, and only its heading or block is not.
  if (dead.kind !== "file") return false;

  const around = surroundingsOf(dead, file);
  if (endsInPointer(around.before)) return false;
  if (hasGenericName(dead.target)) return true;

  const isMarked = isIntroducedAsExample(dead, around) || standsAmongExamples(dead, file) ||
    isPartOfPattern(dead, file, around);
  // A name that is close to an existing one is a typing error.
  return isMarked && index.hint(dead) === undefined;
}

function surroundingsOf({ offset }: DeadLink, { note }: Instruction): Surroundings {
  const linesBefore = note.text.slice(Math.max(offset - REACH, 0), offset).split("\n");
  const linesAfter = note.text.slice(offset, offset + REACH).split("\n");
  return { before: linesBefore[linesBefore.length - 1], after: linesAfter[0] };
}

/** The words before a link, or before the row of links that it is one of. */
function leadIn(before: string): string {
  return before.replace(LISTED_LINK, "").replace(OPENING_MARKS, "");
}

function isIntroducedAsExample({ target }: DeadLink, { before, after }: Surroundings): boolean {
  const sinceForExample = before.split(FOR_EXAMPLE).slice(1).at(-1);
  if (sinceForExample !== undefined && !END_OF_SENTENCE.test(sinceForExample)) return true;

  const words = leadIn(before);
  if (ENDS_IN_LIKE.test(words)) return true;
  return ENDS_IN_USE.test(words) && !PART_OF_A_PATH.test(target) && SPEAKS_OF_LINKS.test(before + after);
}

function standsAmongExamples({ offset }: DeadLink, { note }: Instruction): boolean {
  const heading = note.blocks.findLast((block) => block.kind === "heading" && block.start < offset);
  return heading !== undefined && EXAMPLE_HEADING.test(note.text.slice(heading.start, heading.end));
}

/** As `[title](url)` is. In a command or skill, a list of names is mostly the pattern for a note to be written. */
function isPartOfPattern({ target, style }: DeadLink, { role }: Instruction, { before }: Surroundings): boolean {
  if (PART_OF_A_PATH.test(target)) return false;
  if (style === "markdown") return true;
  return (isReadOnDemand(role) || role === "reference") && LIST_MARKER_ALONE.test(leadIn(before));
}
