// Fits what a hook tells the agent into a fixed budget of lines and characters.

import { oneLine } from "./lines.ts";

/** A part of a message. The head, which states any count, is always shown. The lines are shown while there is room. */
export interface Section {
  head: string;
  lines?: string[];
}

/** A section while it is being fitted. */
interface Draft {
  head: string;
  lines: string[];
  /** The leading `lines` that have fitted so far. */
  shown: string[];
}

/** Returns the remark that `count` lines or sections are not shown. */
type LeftOut = (count: number) => string;

/** The budget of one hook's context. */
const MAX_LINES = 40;
const MAX_CHARACTERS = 4000;

/** The characters reserved after a head for the `LeftOut` remark. */
const REMARK_ROOM = 36;
const LINE_FEED_ROOM = 1;

const MAX_TERMINAL_LINE = 2000;

/**
 * Renders sections within the budget. They get one line each in turn, so a long section never crowds out a later one.
 */
export function fitContext(sections: Section[], leftOut: LeftOut): string {
  const drafts = limitSections(sections, leftOut).map(draftOf);
  if (roomForHeads(drafts) > MAX_CHARACTERS) shortenHeads(drafts);
  dealLines(drafts);
  return drafts.flatMap((draft) => renderDraft(draft, leftOut)).join("\n");
}

/** Renders sections for a terminal, without the budget. */
export function renderSections(sections: Section[]): string {
  const lines = sections.flatMap((section) => [section.head, ...section.lines ?? []]);
  return lines.map((line) => oneLine(line, MAX_TERMINAL_LINE)).join("\n");
}

/** Formats lines as a Markdown list. */
export function bullets(lines: readonly string[]): string[] {
  return lines.map((line) => `- ${line}`);
}

/** If there are more sections than lines in the budget, the last line says how many sections are left out. */
function limitSections(sections: Section[], leftOut: LeftOut): Section[] {
  if (sections.length <= MAX_LINES) return sections;
  const kept = sections.slice(0, MAX_LINES - 1);
  return [...kept, { head: leftOut(sections.length - kept.length) }];
}

function draftOf(section: Section): Draft {
  return { head: oneLine(section.head), lines: section.lines ?? [], shown: [] };
}

function roomForHeads(drafts: Draft[]): number {
  let characters = 0;
  for (const { head, lines } of drafts) {
    characters += head.length + LINE_FEED_ROOM;
    if (lines.length > 0) characters += REMARK_ROOM;
  }
  return characters;
}

/** Cuts each head to an equal share of the budget. */
function shortenHeads(drafts: Draft[]): void {
  const share = Math.floor(MAX_CHARACTERS / drafts.length);
  for (const draft of drafts) draft.head = oneLine(draft.head, share - REMARK_ROOM - LINE_FEED_ROOM);
}

/** Shares out the room that the heads leave: one line to each section in each round. */
function dealLines(drafts: Draft[]): void {
  let charactersLeft = MAX_CHARACTERS - roomForHeads(drafts);
  let linesLeft = MAX_LINES - drafts.length;

  for (let round = 0; round < MAX_LINES; round++) {
    for (const { lines, shown } of drafts) {
      if (linesLeft === 0) return;
      // A section stops at its first line that does not fit, so that what it shows has no gaps.
      const hasStopped = shown.length < round;
      if (hasStopped || round >= lines.length) continue;

      const line = oneLine(lines[round]);
      const characters = line.length + LINE_FEED_ROOM;
      if (characters > charactersLeft) continue;

      shown.push(line);
      charactersLeft -= characters;
      linesLeft--;
    }
  }
}

function renderDraft({ head, lines, shown }: Draft, leftOut: LeftOut): string[] {
  const missing = lines.length - shown.length;
  return [missing > 0 ? `${head} ${leftOut(missing)}` : head, ...shown];
}
