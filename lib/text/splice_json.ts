// Edits JSON text and keeps its formatting. jsonc-parser's own `modify` would reformat the lines around an edit.
import { findNodeAtLocation, type Node } from "jsonc-parser";

/** The keys and list positions that lead to a value. */
export type JsonPath = (string | number)[];

const FIRST_INDENTATION = /\n([ \t]+)"/;

/** Adds an item to the list at `path`. Objects and the list are made where they are missing. */
export function appendToList(text: string, tree: Node, path: string[], item: unknown): string {
  let depth = path.length;
  while (!findNodeAtLocation(tree, path.slice(0, depth))) depth--;
  const parent = findNodeAtLocation(tree, path.slice(0, depth)) ?? tree;

  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const indent = FIRST_INDENTATION.exec(text)?.[1] ?? "  ";
  const newLine = lineEnd + indent.repeat(depth + 1);
  const entry = newLine + entryText(path.slice(depth), item, indent).replaceAll("\n", newLine);

  const last = parent.children?.at(-1);
  if (last) return splice(text, endOf(last), endOf(last), `,${entry}`);
  return splice(text, parent.offset + 1, endOf(parent) - 1, entry + lineEnd + indent.repeat(depth));
}

/** Whether the list or object that holds the entry at `path` has other entries too. */
export function hasSiblings(tree: Node, path: JsonPath): boolean {
  return entryAt(tree, path).parent?.children?.length !== 1;
}

/** Removes an item of a list or a property of an object, with its comma. */
export function removeEntry(text: string, tree: Node, path: JsonPath): string {
  const entry = entryAt(tree, path);
  const parent = entry.parent ?? tree;
  const siblings = parent.children ?? [];
  const position = siblings.indexOf(entry);
  if (position > 0) return splice(text, endOf(siblings[position - 1]), endOf(entry), "");
  if (siblings.length > 1) return splice(text, entry.offset, siblings[1].offset, "");
  return splice(text, parent.offset + 1, endOf(parent) - 1, "");
}

/** The JSON to insert: the item itself or, if keys are missing, a property such as `"a": { "b": [item] }`. */
function entryText(missingKeys: string[], item: unknown, indent: string): string {
  if (missingKeys.length === 0) return JSON.stringify(item, null, indent);
  const [key, ...inner] = missingKeys;
  const value = inner.reduceRight<unknown>((nested, innerKey) => ({ [innerKey]: nested }), [item]);
  return `${JSON.stringify(key)}: ${JSON.stringify(value, null, indent)}`;
}

/** The node at `path`. In an object, this is the whole property and not only its value. */
function entryAt(tree: Node, path: JsonPath): Node {
  const value = findNodeAtLocation(tree, path) ?? tree;
  return value.parent?.type === "property" ? value.parent : value;
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, insertion: string): string {
  return text.slice(0, start) + insertion + text.slice(end);
}
