import type { Anchors } from "../markdown/anchors.ts";
import { look, type Unreadable } from "../system/look.ts";
import { readListedNote, readNamedFile } from "../vault/read_note.ts";
import type { VaultRoots } from "../vault/vault_path.ts";
import type { Listing } from "../vault/walk.ts";
import type { ParsedFile } from "./parse_file.ts";

/** Reads the files of an index, and keeps what links can point to in them. It keeps no text. */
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

  /** Reads and parses a file, unless its text lacks the pattern `only`. */
  read(path: string, only?: RegExp): ParsedFile | undefined {
    this.listed ??= new Set(this.listing.files);
    const text = this.listed.has(path) ? readListedNote(this.vault, path) : readNamedFile(this.vault, path);
    if (text.kind === "found" && only?.test(text.value) === false) return undefined;
    const parsed = text.kind === "found" ? look(() => this.parse(path, text.value)) : text;
    if (parsed.kind === "found") return parsed.value;

    this.anchors.set(path, undefined);
    if (parsed.kind === "unreadable" && !this.unreadableFiles.has(path)) {
      this.unreadableFiles.add(path);
      this.unreadable.push({ path, error: parsed.error });
    }
    return undefined;
  }

  /** Takes the anchors of a file that is at hand, to save reading it. */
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
