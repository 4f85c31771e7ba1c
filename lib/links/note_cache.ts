import { type Anchors, readAnchors } from "../markdown/anchors.ts";
import { type Note, parseNote } from "../markdown/parse_note.ts";
import type { Unreadable } from "../system/look.ts";
import { readListedNote, readNamedFile } from "../vault/read_note.ts";
import type { VaultRoots } from "../vault/vault_path.ts";
import type { Listing } from "../vault/walk.ts";

/** Reads the notes of an index, and keeps what links can point to in them. It keeps no text. */
export class NoteCache {
  /** The folders that could not be listed, then each note that could not be read. */
  readonly unreadable: Unreadable[];
  /** Undefined for a note that is gone or unreadable. */
  private readonly anchors = new Map<string, Anchors | undefined>();
  private readonly unreadableNotes = new Set<string>();
  private listed: Set<string> | undefined;

  constructor(private readonly vault: VaultRoots, private readonly listing: Listing) {
    this.unreadable = [...listing.unreadable];
  }

  /** Reads and parses a note, unless its text lacks the pattern `only`. */
  read(path: string, only?: RegExp): Note | undefined {
    this.listed ??= new Set(this.listing.files);
    const text = this.listed.has(path) ? readListedNote(this.vault, path) : readNamedFile(this.vault, path);
    if (text.kind === "found") return !only || only.test(text.value) ? parseNote(text.value) : undefined;

    this.anchors.set(path, undefined);
    if (text.kind === "unreadable" && !this.unreadableNotes.has(path)) {
      this.unreadableNotes.add(path);
      this.unreadable.push({ path, error: text.error });
    }
    return undefined;
  }

  /** Takes a note's anchors from text at hand, to save reading it. */
  remember(path: string, note: Note): void {
    this.anchors.set(path, readAnchors(note));
  }

  /** A note's headings and block ids, or undefined if it cannot be read. */
  anchorsOf(path: string): Anchors | undefined {
    if (!this.anchors.has(path)) {
      const note = this.read(path);
      if (note) this.remember(path, note);
    }
    return this.anchors.get(path);
  }
}
