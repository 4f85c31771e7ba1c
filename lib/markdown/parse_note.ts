import type { Block } from "./containers.ts";
import { scanBlocks } from "./scan_blocks.ts";
import { type NoteText, splitNote } from "./split_note.ts";

/** A note, parsed once, for the modules that draw tags, links and anchors from it. */
export interface Note extends NoteText {
  blocks: Block[];
}

/** Parses a note's frontmatter fence and block structure. */
export function parseNote(source: string): Note {
  const { text, yaml, bodyStart } = splitNote(source);
  const blocks = scanBlocks(text, bodyStart, { obsidian: true });
  return { text, yaml, bodyStart, blocks };
}
