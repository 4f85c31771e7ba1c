import { diffLines, diffWordsWithSpace } from "diff";

/** A stretch of text that is unchanged, removed or added. A `gap` stands for unchanged lines that are left out. */
export interface DiffPart {
  kind: "same" | "removed" | "added" | "gap";
  text: string;
}

const CONTEXT_LINES = 2;
/** Comparing takes quadratic time when texts have little in common. */
const LINES_TIMEOUT_MS = 2000;
const WORDS_TIMEOUT_MS = 200;

/** Compares two texts word by word, with two lines of context around each change. Undefined if that takes too long. */
export function wordDifferences(before: string, after: string): DiffPart[] | undefined {
  const blocks = diffLines(before, after, { timeout: LINES_TIMEOUT_MS });
  if (!blocks) return undefined;

  const parts: DiffPart[][] = [];
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index];
    const next = blocks.at(index + 1);
    if (block.removed && next?.added) {
      parts.push(compareWords(block.value, next.value));
      index++;
    } else if (block.added || block.removed) {
      parts.push([{ kind: block.added ? "added" : "removed", text: block.value }]);
    } else {
      parts.push(contextOf(block.value, { isFirst: index === 0, isLast: !next }));
    }
  }
  return parts.flat().filter((part) => part.kind === "gap" || part.text !== "");
}

function compareWords(before: string, after: string): DiffPart[] {
  const words = diffWordsWithSpace(before, after, { timeout: WORDS_TIMEOUT_MS });
  if (!words) return [{ kind: "removed", text: before }, { kind: "added", text: after }];
  return words.map(({ added, removed, value }) => {
    if (added) return { kind: "added", text: value };
    return { kind: removed ? "removed" : "same", text: value };
  });
}

function contextOf(text: string, { isFirst, isLast }: { isFirst: boolean; isLast: boolean }): DiffPart[] {
  const lines = text.split(/(?<=\n)/);
  const afterChange = isFirst ? 0 : CONTEXT_LINES;
  const beforeChange = isLast ? 0 : CONTEXT_LINES;
  if (lines.length <= afterChange + beforeChange + 1) return [{ kind: "same", text }];
  return [
    { kind: "same", text: lines.slice(0, afterChange).join("") },
    { kind: "gap", text: "" },
    { kind: "same", text: lines.slice(lines.length - beforeChange).join("") },
  ];
}
