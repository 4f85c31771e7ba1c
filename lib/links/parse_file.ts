import { type Anchors, readAnchors } from "../markdown/anchors.ts";
import { canvasLinks, parseCanvas } from "../markdown/canvas.ts";
import { readLinks } from "../markdown/links.ts";
import { type Note, parseNote } from "../markdown/parse_note.ts";
import { parseTemplateYaml } from "../markdown/placeholders.ts";
import type { Link } from "../markdown/scan_links.ts";
import { parseYaml } from "../markdown/yaml.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { asFields, asFieldsList } from "../system/json_fields.ts";
import { isBase, isCanvas } from "../vault/vault_path.ts";

/** What the link index takes from a note, a canvas or a base. */
export interface ParsedFile {
  links(): Link[];
  /** The views of a base stand here as headings. */
  anchors(): Anchors;
}

const NO_ANCHORS: Anchors = { headings: [], blockIds: [] };

/** Parses a file by its extension. `linksOf` reads the links of its Markdown. Throws if a canvas or base is broken. */
export function parseFile(path: string, text: string, linksOf = readLinks): ParsedFile {
  if (isCanvas(path)) return fromCanvas(text, linksOf);
  if (isBase(path)) return fromBase(text);

  const note = parseNote(text);
  return { links: () => linksOf(note), anchors: () => readAnchors(note) };
}

function fromCanvas(text: string, linksOf: (note: Note) => Link[]): ParsedFile {
  const canvas = parseCanvas(text);
  const { errorLine } = canvas;
  if (errorLine !== undefined) throw new LocalizedError((messages) => messages.files.notJsonAt(errorLine));
  return { links: () => canvasLinks(text, canvas.root, linksOf), anchors: () => NO_ANCHORS };
}

function fromBase(text: string): ParsedFile {
  const base = parseTemplateYaml(text) ?? parseYaml(text);
  if (base.error !== undefined) throw new LocalizedError((messages) => messages.files.notYamlAt(base.line));
  const headings = asFieldsList(asFields(base.value).views).map((view) => ({
    text: String(view.name ?? ""),
    level: 1,
  }));
  return { links: () => [], anchors: () => ({ headings, blockIds: [] }) };
}
