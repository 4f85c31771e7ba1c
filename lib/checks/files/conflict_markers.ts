import { lineCounter } from "../../markdown/line_counter.ts";
import { stripCode } from "../../markdown/strip_code.ts";
import { isNote } from "../../vault/vault_path.ts";
import type { CheckContext, CheckedText, Fault } from "./fault.ts";

const OPENING_LINE = "<{7}(?: .*)?";
/** A branch or a commit follows, which tells it from seven quotes in a row. */
const BRANCH_OR_COMMIT = String.raw`\S+|[\da-f]{7,} .*|Stashed changes`;
const CLOSING_LINE = `>{7} (?:${BRANCH_OR_COMMIT})`;
const MARKER = new RegExp(`^(?:${OPENING_LINE}|${CLOSING_LINE})$`, "gm");

/** Finds what a merge has left behind, once for each conflict. */
export function checkConflictMarkers(file: CheckedText, { say }: CheckContext): Fault[] {
  if (!file.text.includes("<<<<<<<") && !file.text.includes(">>>>>>>")) return [];
  // A note about git shows such lines in a code block.
  const text = isNote(file.path) ? stripCode(file.text) : file.text;

  const faults: Fault[] = [];
  const lineAt = lineCounter(text);
  let isInConflict = false;
  for (const marker of text.matchAll(MARKER)) {
    const opens = marker[0].startsWith("<");
    if (opens || !isInConflict) {
      faults.push({ file: file.path, line: lineAt(marker.index), message: say.conflictMarker, subject: "" });
    }
    isInConflict = opens;
  }
  return faults;
}
