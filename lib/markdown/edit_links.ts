// Edits links in place, and changes nothing around them. Up to three encodings have to be kept: the link's own
// percent-encoding, the escapes of a YAML or JSON string, and the file's line ends.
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

/** Called for each link of a file, in order; returns undefined to leave it alone. `link.line` is not set. */
type LinkEditor = (link: Link) => LinkEdit | undefined;

const CRLF = /\r\n/g;
const JSON_ESCAPE = /\\(?:u[\da-f]{4}|.)/gi;

/** Obsidian encodes only blanks, backslashes and control characters. The others here would also break the link. */
const ENDS_BARE_DESTINATION = /[\s\p{Cc}\\%()<>#|`]/gu;
const ENDS_ANGLED_DESTINATION = /[\p{Cc}\\%<>#|`]/gu;

/** Returns the text of a note or canvas with its links edited. A canvas that is not valid JSON stays unchanged. */
export function editLinks(kind: "note" | "canvas", source: string, editor: LinkEditor): string {
  return applySplices(source, kind === "note" ? noteSplices(source, editor) : canvasSplices(source, editor));
}

/** Converts splices of a note's parsed text, which has no BOM and no CRLF, into splices of the file's real text. */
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

/** A property's link is its whole value, so the value is rewritten, escaped for the quotes that it has. */
function propertySplices(text: string, { value, start, end, link }: PropertyLink, editor: LinkEditor): Splice[] {
  const edited = applySplices(value, linkSplices(value, link, editor));
  if (edited === value) return [];
  if (text[start - 1] === '"') return [{ start, end, text: escapeAsJson(edited) }];
  if (text[start - 1] === "'") return [{ start, end, text: edited.replaceAll("'", "''") }];

  // A block scalar. Its range includes the indentation and the last line feed, which must stay.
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

/** The splices that edit one link, with offsets in `markdown`. */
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

/** Escapes a text for a JSON string. YAML's double-quoted strings use the same escapes. */
function escapeAsJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}
