import { scanBlocks } from "../../lib/markdown/scan_blocks.ts";

/** The blocks of a text, each as "kind: text". */
export function blocksOf(text, options = { obsidian: true }) {
  return scanBlocks(text, 0, options).map(({ kind, start, end }) => `${kind}: ${text.slice(start, end)}`);
}
