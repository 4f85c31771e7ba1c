// Reads a canvas (JSON Canvas 1.0) and its links. Values keep their offsets, so that links can be edited in place.
import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { type Note, parseNote } from "./parse_note.ts";
import type { Link } from "./scan_links.ts";
import { lineCounter } from "./scanning.ts";

/** A parsed canvas, or the line of its first JSON error. */
type CanvasResult = { root: Node | undefined; errorLine?: undefined } | { errorLine: number };

/** A string in the JSON. Its range excludes the quotes. */
export interface JsonText {
  value: string;
  start: number;
  end: number;
}

/** A place where a canvas can refer to other files: a card that shows a file, or Markdown that may hold links. */
type CanvasReference =
  | { kind: "card"; file: JsonText; subpath?: JsonText }
  | { kind: "markdown"; text: JsonText };

/** Parses a canvas. Obsidian takes an empty file for an empty canvas. */
export function parseCanvas(text: string): CanvasResult {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true, allowEmptyContent: true });
  return errors.length > 0 ? { errorLine: lineCounter(text)(errors[0].offset) } : { root };
}

/** The value of an object's key. */
export function valueAt(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== "object") return undefined;
  return object.children?.findLast((property) => property.children?.[0].value === key)?.children?.[1];
}

/** The items of the list under an object's key. */
export function itemsAt(object: Node | undefined, key: string): Node[] {
  const list = valueAt(object, key);
  return list?.type === "array" ? list.children ?? [] : [];
}

/** The text under an object's key, unless it is empty. */
export function textAt(object: Node, key: string): JsonText | undefined {
  const node = valueAt(object, key);
  if (node?.type !== "string" || node.value === "") return undefined;
  return { value: node.value, start: node.offset + 1, end: node.offset + node.length - 1 };
}

/** The cards, group backgrounds and Markdown texts of a canvas, in order. */
export function canvasReferences(root: Node | undefined): CanvasReference[] {
  return itemsAt(root, "nodes").flatMap((node): CanvasReference[] => {
    const type = textAt(node, "type")?.value;
    const text = type === "text" ? textAt(node, "text") : undefined;
    if (text) return [{ kind: "markdown", text }];

    const file = textAt(node, type === "group" ? "background" : "file");
    return file ? [{ kind: "card", file, subpath: textAt(node, "subpath") }] : [];
  });
}

/** A card as a link. The caller fills in its line. */
export function cardLink(file: JsonText, subpath = ""): Link {
  return { target: file.value + subpath, style: "card", subpath, line: 0, offset: file.start, targetOffset: 0 };
}

/** The links of a canvas, in order. */
export function canvasLinks(text: string, root: Node | undefined, linksOf: (note: Note) => Link[]): Link[] {
  const links = canvasReferences(root).flatMap((reference) => {
    if (reference.kind === "card") return [cardLink(reference.file, reference.subpath?.value)];
    return linksOf(parseNote(reference.text.value)).map((link) => ({ ...link, offset: reference.text.start }));
  });

  const lineAt = lineCounter(text);
  for (const link of links) link.line = lineAt(link.offset);
  return links;
}
