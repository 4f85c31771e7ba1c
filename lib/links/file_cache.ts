// Reads and parses notes, canvases and bases for the link index, and caches their anchors.

import {
  type Anchors,
  canvasLinks,
  type Link,
  type Note,
  parseCanvas,
  parseNote,
  parseTemplateYaml,
  parseYaml,
  readAnchors,
  readLinks,
} from "../markdown/mod.ts";
import { LocalizedError } from "../messages/mod.ts";
import { asFields, asFieldsList, tryTo, type Unreadable } from "../system/mod.ts";
import { isBase, isCanvas, type Listing, readListedNote, readNamedFile, type VaultRoots } from "../vault/mod.ts";

/** Keeps the headings and block ids of the files that it has read, but not their text. */
export class FileCache {
  /** The folders that could not be listed, then each file that could not be read. */
  readonly unreadable: Unreadable[];
  /** Undefined for a file that is gone or unreadable. */
  private readonly anchors = new Map<string, Anchors | undefined>();
  private readonly unreadableFiles = new Set<string>();
  private listed: Set<string> | undefined;

  constructor(
    private readonly vault: VaultRoots,
    private readonly listing: Listing,
    private readonly parse: (path: string, text: string) => ParsedFile,
  ) {
    this.unreadable = [...listing.unreadable];
  }

  /** Reads and parses a file. Undefined if that fails, or if `only` is given and the text does not match it. */
  read(path: string, only?: RegExp): ParsedFile | undefined {
    this.listed ??= new Set(this.listing.files);
    const text = this.listed.has(path) ? readListedNote(this.vault, path) : readNamedFile(this.vault, path);
    if (text.kind === "found" && only?.test(text.value) === false) return undefined;
    const parsed = text.kind === "found" ? tryTo(() => this.parse(path, text.value)) : text;
    if (parsed.kind === "found") return parsed.value;

    this.anchors.set(path, undefined);
    if (parsed.kind === "unreadable" && !this.unreadableFiles.has(path)) {
      this.unreadableFiles.add(path);
      this.unreadable.push({ path, error: parsed.error });
    }
    return undefined;
  }

  /** Caches the anchors of a file that is already parsed, so that it is not read again. */
  remember(path: string, file: ParsedFile): void {
    this.anchors.set(path, file.anchors());
  }

  /** A file's headings and block ids, or undefined if it cannot be read. */
  anchorsOf(path: string): Anchors | undefined {
    if (!this.anchors.has(path)) {
      const file = this.read(path);
      if (file) this.remember(path, file);
    }
    return this.anchors.get(path);
  }
}

/** What the link index takes from a note, a canvas or a base. */
export interface ParsedFile {
  links(): Link[];
  /** For a base, its views count as headings. */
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
