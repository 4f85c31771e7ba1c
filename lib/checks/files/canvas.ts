import type { Node } from "jsonc-parser";
import { itemsAt, parseCanvas, textAt, valueAt } from "../../markdown/canvas.ts";
import { lineCounter } from "../../markdown/line_counter.ts";
import { isCanvas } from "../../vault/vault_path.ts";
import type { CheckContext, CheckedText, Fault } from "./fault.ts";

/** A fault, at a value of the JSON. */
interface PlacedFault {
  at: Node;
  message: string;
  subject: string;
}

/** Finds what keeps Obsidian from showing a canvas, or a part of it. Its links are for the link check. */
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

/** JSON Canvas: each node and each edge has an id of its own. */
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
