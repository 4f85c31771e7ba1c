import type { Block } from "./containers.ts";
import { scanBlocks } from "./scan_blocks.ts";
import { type NoteText, splitNote } from "./split_note.ts";

/** A parsed note, from which tags, links, tasks and anchors are read. */
export interface Note extends NoteText {
  blocks: Block[];
}

/** Finds a note's frontmatter and blocks. The frontmatter's YAML is not parsed yet. */
export function parseNote(source: string): Note {
  const { text, yaml, bodyStart } = splitNote(source);
  const blocks = scanBlocks(text, bodyStart, { obsidian: true });
  return { text, yaml, bodyStart, blocks };
}
