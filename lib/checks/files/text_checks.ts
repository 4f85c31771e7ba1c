// The checks of one file's text: a note's frontmatter, merge conflicts, canvases and bases.
import type { Node } from "jsonc-parser";
import {
  hasShapeOfBase,
  itemsAt,
  lineCounter,
  parseCanvas,
  parseTemplateYaml,
  stripCode,
  textAt,
  valueAt,
} from "../../markdown/mod.ts";
import { isFields } from "../../system/mod.ts";
import { isBase, isCanvas, isNote } from "../../vault/mod.ts";
import type { CheckContext, CheckedText, Fault } from "./fault.ts";

const OPENER = String.raw`^---[ \t]*\n+`;
const PROPERTY = String.raw`["']?[\p{L}\d_ -]{1,40}["']?:(?:[ \t].*)?\n`;
const LIST_ITEM = String.raw`[ \t]*- `;
/**
 * A `---` followed by properties. A note may also start with a horizontal rule and "Note: some prose", so a single
 * property counts only if it does not start with a capital.
 */
const STARTS_LIKE_FRONTMATTER = new RegExp(
  `${OPENER}(?:(?!\\p{Lu})${PROPERTY}|${PROPERTY}(?:${PROPERTY}|${LIST_ITEM}))`,
  "u",
);

/** Finds frontmatter from which Obsidian reads no properties. */
export function checkNoteFrontmatter(file: CheckedText, { say }: CheckContext): Fault[] {
  const faultAt = (line: number, message: string) => [{ file: file.path, line, message, subject: "" }];
  const note = file.note();
  if (!note) return [];
  if (note.yaml === undefined) {
    return STARTS_LIKE_FRONTMATTER.test(`${note.text}\n`) ? faultAt(1, say.frontmatterNotClosed) : [];
  }

  const parsed = file.frontmatter();
  if (!parsed) return [];
  // The YAML starts in line 2. An unclosed quote or bracket is reported in the line of the closing `---`.
  if (parsed.error !== undefined) return faultAt(parsed.line + 1, say.frontmatterBroken(parsed.error));
  return parsed.value === undefined || isFields(parsed.value) ? [] : faultAt(2, say.frontmatterNoProperties);
}

const OPENING_LINE = "<{7}(?: .*)?";
/** What follows `>>>>>>>` in a conflict marker. Without this, a blockquote seven levels deep would match too. */
const BRANCH_OR_COMMIT = String.raw`\S+|[\da-f]{7,} .*|Stashed changes`;
const CLOSING_LINE = `>{7} (?:${BRANCH_OR_COMMIT})`;
const MARKER = new RegExp(`^(?:${OPENING_LINE}|${CLOSING_LINE})$`, "gm");

/** Finds the conflict markers that a merge has left behind, and reports each conflict once. */
export function checkConflictMarkers(file: CheckedText, { say }: CheckContext): Fault[] {
  if (!file.text.includes("<<<<<<<") && !file.text.includes(">>>>>>>")) return [];
  // Skip code blocks, where a note about git may show such markers on purpose.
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

/** A fault in a canvas, with the JSON value at which it was found. */
interface PlacedFault {
  at: Node;
  message: string;
  subject: string;
}

/** Finds what keeps Obsidian from showing a canvas, or a part of it. Its links are left to the link check. */
export function checkCanvas({ path, text }: CheckedText, { say }: CheckContext): Fault[] {
  if (!isCanvas(path)) return [];
  const canvas = parseCanvas(text);
  if (canvas.errorLine !== undefined) {
    return [{ file: path, line: canvas.errorLine, message: say.canvasBroken, subject: "" }];
  }
  const { root } = canvas;
  if (!root) return [];

  const lists = ["nodes", "edges"].flatMap((key) => valueAt(root, key) ?? []);
  const misshapen = root.type === "object" ? lists.find((list) => list.type !== "array") : root;
  const faults = misshapen
    ? [{ at: misshapen, message: say.canvasMisshapen, subject: "" }]
    : [...badIds(itemsAt(root, "nodes"), say), ...badIds(itemsAt(root, "edges"), say), ...looseEdges(root, say)];

  const lineAt = lineCounter(text);
  return faults.sort((a, b) => a.at.offset - b.at.offset)
    .map(({ at, message, subject }) => ({ file: path, line: lineAt(at.offset), message, subject }));
}

/** Finds missing and repeated ids. The JSON Canvas spec requires a unique id for each node and each edge. */
function badIds(items: Node[], say: CheckContext["say"]): PlacedFault[] {
  const faults: PlacedFault[] = [];
  const seen = new Set<string>();
  for (const item of items) {
    const id = textAt(item, "id")?.value;
    if (id === undefined) faults.push({ at: item, message: say.canvasLacksId, subject: "no id" });
    else if (seen.has(id)) faults.push({ at: item, message: say.canvasRepeatsId(id), subject: `id ${id}` });
    else seen.add(id);
  }
  return faults;
}

/** Finds edges that start or end at a node that does not exist. */
function looseEdges(root: Node, say: CheckContext["say"]): PlacedFault[] {
  const nodeIds = new Set(itemsAt(root, "nodes").flatMap((node) => textAt(node, "id")?.value ?? []));
  return itemsAt(root, "edges").flatMap((edge) => {
    const id = textAt(edge, "id")?.value ?? "";
    const looseEnd = ["fromNode", "toNode"].find((end) => !nodeIds.has(textAt(edge, end)?.value ?? ""));
    if (looseEnd === undefined) return [];
    return [{
      at: edge,
      message: say.looseEdge(id, looseEnd, textAt(edge, looseEnd)?.value ?? ""),
      subject: `edge ${id}`,
    }];
  });
}

/** Finds a base that Obsidian cannot open. Its filters and formulas are not checked. */
export function checkBase({ path, text }: CheckedText, { say }: CheckContext): Fault[] {
  const parsed = isBase(path) ? parseTemplateYaml(text) : undefined;
  if (!parsed) return [];
  if (parsed.error !== undefined) {
    return [{ file: path, line: parsed.line, message: say.baseBroken(parsed.error), subject: "" }];
  }
  return hasShapeOfBase(parsed.value) ? [] : [{ file: path, line: 1, message: say.baseMisshapen, subject: "" }];
}
