import { type Heading, headingTextRange, readAnchors } from "../../markdown/anchors.ts";
import { inSource } from "../../markdown/edit_links.ts";
import { headingFinder, headingKey } from "../../markdown/match_anchors.ts";
import { type Note, parseNote } from "../../markdown/parse_note.ts";
import { applySplices } from "../../text/splices.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { Drafts } from "./drafts.ts";
import { type MovePlan, refusal } from "./move_plan.ts";
import { relocationAhead } from "./relocation.ts";

/** The renaming of a heading. The texts are what follows the note's name and its `#`. */
export interface HeadingRename {
  note: string;
  oldText: string;
  newText: string;
  /** The heading has its new text already. */
  isRepair: boolean;
}

/** Plans to rename a heading with its links. It writes nothing, and throws unless every link can keep its heading. */
export function planHeading(vault: Vault, files: string[], rename: HeadingRename): MovePlan {
  const { note: path, oldText, newText, isRepair } = rename;
  const drafts = new Drafts(vault, relocationAhead(files, []).files);
  const file = { oldPath: path, newPath: path, presentPath: path };
  const source = drafts.textOf(file);
  if (source === undefined) throw drafts.unreadable()[0]?.error ?? refusal((say) => say.notFound(path));

  const note = parseNote(source);
  const { headings } = readAnchors(note);
  const { position, parents } = findHeading(headings, isRepair ? newText : oldText, path);
  // In `mv 'Note#May#Plan' 'Note#May#Goals'`, the first part only tells which heading is meant.
  const otherText = withoutStart(isRepair ? oldText : newText, parents);
  const others = headings.with(position, { ...headings[position], text: otherText });
  if (headingKey(otherText) === "") throw refusal((say) => say.badHeading(otherText));

  if (isRepair) {
    if (headingFinder(headings)(oldText.split("#")) !== undefined) {
      throw refusal((say) => say.notLeft(`${path}#${oldText}`));
    }
    drafts.noteHeadings(path, { before: others, after: headings });
  } else {
    if (otherText === headings[position].text) throw refusal((say) => say.samePlace(`${path}#${otherText}`));
    drafts.replace(file, source, withHeadings(source, note, position, others));
    drafts.noteHeadings(path, { before: headings, after: others });
  }
  drafts.followHeadings();

  const moved = [{ from: `${path}#${oldText}`, to: `${path}#${newText}` }];
  return { renames: [], moved, rewrites: drafts.rewrites(), mentions: [], unreadable: drafts.unreadable() };
}

/** A `#` may be a part of the heading's text, or stand between it and the headings above it. */
function findHeading(headings: Heading[], text: string, path: string): { position: number; parents: string } {
  const find = headingFinder(headings);
  const whole = find([text]);
  if (whole !== undefined) return { position: whole, parents: "" };

  const nested = find(text.split("#"));
  if (nested === undefined) throw refusal((say) => say.noHeading(path, text));
  return { position: nested, parents: text.slice(0, text.lastIndexOf("#") + 1) };
}

function withoutStart(text: string, start: string): string {
  return (text.startsWith(start) ? text.slice(start.length) : text).trim();
}

/** A note's source with the heading at `position` as `wanted` has it. Throws if that would not be read back. */
function withHeadings(source: string, note: Note, position: number, wanted: Heading[]): string {
  const { text } = wanted[position];
  const edited = applySplices(source, inSource([{ ...headingTextRange(note, position), text }], source));
  const isReadBack = JSON.stringify(readAnchors(parseNote(edited)).headings) === JSON.stringify(wanted);
  if (!isReadBack) throw refusal((say) => say.badHeading(text));
  return edited;
}
