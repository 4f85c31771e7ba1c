// Changes links where they stand, and nothing around them. A link may lie under three encodings: its own, that of a
// YAML or JSON string, and the file's line ends.
import { applySplices, shifted, type Splice, throughEscapes } from "../text/mod.ts";
import { canvasReferences, cardLink, type JsonText, parseCanvas } from "./canvas.ts";
import { bodyLinks, type PropertyLink, propertyLinks } from "./links.ts";
import { parseNote } from "./parse_note.ts";
import type { Link } from "./scan_links.ts";
import { writtenPath } from "./split_target.ts";

/** The parts of a link that are to change, as plain text. */
export interface LinkEdit {
  path?: string;
  fragment?: string[];
  shown?: string;
}

/** Is asked about each link of a file, in order. The link's line is not known. */
type LinkEditor = (link: Link) => LinkEdit | undefined;

const CRLF = /\r\n/g;
const JSON_ESCAPE = /\\(?:u[\da-f]{4}|.)/gi;

/** Obsidian encodes only blanks, backslashes and control characters. The others would break the link, too. */
const ENDS_BARE_DESTINATION = /[\s\p{Cc}\\%()<>#|`]/gu;
const ENDS_ANGLED_DESTINATION = /[\p{Cc}\\%<>#|`]/gu;

/** The text of a note or canvas with its links edited. A canvas that is not valid JSON has none. */
export function editLinks(kind: "note" | "canvas", source: string, editor: LinkEditor): string {
  return applySplices(source, kind === "note" ? noteSplices(source, editor) : canvasSplices(source, editor));
}

/** Carries splices over from a note's parsed text, which has no BOM and no CRLF, to its source. */
export function inSource(splices: Splice[], source: string): Splice[] {
  const start = source.startsWith("\uFEFF") ? 1 : 0;
  return shifted(throughEscapes(splices, source.slice(start), CRLF), start);
}

function noteSplices(source: string, editor: LinkEditor): Splice[] {
  const note = parseNote(source);
  const inProperties = propertyLinks(note).flatMap((property) => propertySplices(note.text, property, editor));
  const inBody = bodyLinks(note).flatMap((link) => linkSplices(note.text, link, editor));
  const splices = inProperties.concat(inBody);
  return splices.length > 0 ? inSource(splices, source) : [];
}

/** The link is the whole value, so that is written anew, between the quotes that it has. */
function propertySplices(text: string, { value, start, end, link }: PropertyLink, editor: LinkEditor): Splice[] {
  const edited = applySplices(value, linkSplices(value, link, editor));
  if (edited === value) return [];
  if (text[start - 1] === '"') return [{ start, end, text: escapeAsJson(edited) }];
  if (text[start - 1] === "'") return [{ start, end, text: edited.replaceAll("'", "''") }];

  // A block scalar, whose range takes in its indentation and its last line feed.
  const written = text.slice(start, end);
  return [{ start: end - written.trimStart().length, end: start + written.trimEnd().length, text: edited }];
}

function canvasSplices(source: string, editor: LinkEditor): Splice[] {
  const canvas = parseCanvas(source);
  if (canvas.errorLine !== undefined) return [];

  return canvasReferences(canvas.root).flatMap((reference) => {
    if (reference.kind === "card") return cardSplices(reference.file, reference.subpath, editor);
    const { value, start, end } = reference.text;
    const splices = throughEscapes(noteSplices(value, editor), source.slice(start, end), JSON_ESCAPE);
    return shifted(splices, start).map((splice) => ({ ...splice, text: escapeAsJson(splice.text) }));
  });
}

function cardSplices(file: JsonText, subpath: JsonText | undefined, editor: LinkEditor): Splice[] {
  const { path, fragment } = editor(cardLink(file, subpath?.value)) ?? {};
  const splices: Splice[] = [];
  if (path !== undefined) splices.push({ start: file.start, end: file.end, text: escapeAsJson(path) });
  if (fragment && subpath) {
    splices.push({ start: subpath.start, end: subpath.end, text: escapeAsJson(`#${fragment.join("#")}`) });
  }
  return splices;
}

/** The splices of one link in the Markdown that holds it. */
function linkSplices(markdown: string, link: Link, editor: LinkEditor): Splice[] {
  const edit = editor(link);
  if (!edit) return [];

  const start = link.targetOffset;
  const path = writtenPath(link);
  const encode = encoderFor(link, markdown);
  const splices: Splice[] = [];
  if (edit.path !== undefined) splices.push({ start, end: start + path.trimEnd().length, text: encode(edit.path) });
  if (edit.fragment) {
    const text = `#${edit.fragment.map(encode).join("#")}`;
    splices.push({ start: start + path.length, end: start + link.target.length, text });
  }
  if (edit.shown !== undefined && link.shown !== undefined) {
    const shownStart = link.style === "wiki" ? markdown.indexOf("|", start) + 1 : link.offset - link.shown.length;
    splices.push({ start: shownStart, end: shownStart + link.shown.length, text: edit.shown });
  }
  return splices;
}

function encoderFor(link: Link, markdown: string): (text: string) => string {
  if (link.style === "wiki") return (text) => text;
  const special = markdown[link.targetOffset - 1] === "<" ? ENDS_ANGLED_DESTINATION : ENDS_BARE_DESTINATION;
  return (text) => text.replace(special, percentEncode);
}

/** `encodeURIComponent` leaves parentheses as they are. */
function percentEncode(character: string): string {
  return encodeURIComponent(character).replace("(", "%28").replace(")", "%29");
}

/** Double quotes in YAML take the same escapes. */
function escapeAsJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
