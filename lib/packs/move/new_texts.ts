import { codeProject } from "../../links/code_project.ts";
import { linkResolver } from "../../links/link_resolver.ts";
import { parseFile } from "../../links/parse_file.ts";
import { editLinks } from "../../markdown/edit_links.ts";
import { currentText } from "../../system/file_change.ts";
import type { Unreadable } from "../../system/look.ts";
import { readListedNote } from "../../vault/read_note.ts";
import { holdsLinks, isCanvas, type VaultRoots } from "../../vault/vault_path.ts";
import { type HeadingChange, headingRespeller } from "./heading_respeller.ts";
import { refusal, type Rewrite } from "./move_plan.ts";
import type { PlacedFile } from "./relocation.ts";
import type { Respeller } from "./respeller.ts";

/** Is shown each file's text once its links are respelled. */
type Inspector = (file: PlacedFile, text: string, respeller: Respeller) => void;

/** A heading may hold a link to a heading that holds a link, but hardly more often than this. */
const MAX_ROUNDS_OF_HEADINGS = 5;

/** The vault's notes and canvases as a move is going to leave them. Only those that change are held in memory. */
export class NewTexts {
  private readonly changed = new Map<string, Rewrite>();
  private readonly failures = new Map<string, Unreadable>();
  /** The notes whose headings have changed since links were last made to follow them. */
  private headingChanges = new Map<string, HeadingChange>();

  constructor(private readonly vault: VaultRoots, private readonly files: PlacedFile[]) {}

  /** A file's text as it is going to be, without its BOM. Undefined if it is gone or unreadable. */
  textOf({ newPath, presentPath }: PlacedFile): string | undefined {
    const known = this.changed.get(newPath);
    if (known) return known.after;
    const text = readListedNote(this.vault, presentPath);
    if (text.kind === "unreadable") this.failures.set(presentPath, { path: presentPath, error: text.error });
    return text.kind === "found" ? text.value : undefined;
  }

  /** Edits the links of every file by a respeller, and shows each text to `inspect`. Throws unless all keep their targets. */
  respell(respeller: Respeller, inspect?: Inspector): void {
    for (const file of this.files) {
      const text = holdsLinks(file.newPath) ? this.textOf(file) : undefined;
      if (text === undefined) continue;

      const edited = editLinks(isCanvas(file.newPath) ? "canvas" : "note", text, (link) => respeller.edit(link, file));
      if (edited !== text) this.takeEditedLinks(file, text, edited, respeller);
      inspect?.(file, edited, respeller);
    }
  }

  /** Gives a file a new text in place of the one that {@link textOf} gave. */
  replace({ newPath, presentPath }: PlacedFile, text: string, edited: string, links = 0): void {
    const known = this.changed.get(newPath) ?? { path: newPath, before: text, after: text, links: 0 };
    if (!this.changed.has(newPath)) refuseUnlessUtf8(this.vault, presentPath, text);
    this.changed.set(newPath, { ...known, after: edited, links: known.links + links });
  }

  /** Records that a note's headings are no longer as its links know them. */
  recordHeadings(path: string, change: HeadingChange): void {
    const differs = change.before.some(({ text }, index) => text !== change.after[index].text);
    if (differs) this.headingChanges.set(path, change);
  }

  /** Makes links follow the headings that have changed, be it only through a link in the heading. */
  followHeadings(inspect?: Inspector): void {
    for (let round = 0; this.headingChanges.size > 0; round++) {
      const changes = this.headingChanges;
      if (round === MAX_ROUNDS_OF_HEADINGS) throw refusal((say) => say.cannotRewrite([...changes.keys()][0]));
      this.headingChanges = new Map();
      const resolve = linkResolver(this.files.map((file) => file.newPath));
      this.respell(headingRespeller(changes, resolve, codeProject(this.vault)), inspect);
    }
  }

  rewrites(): Rewrite[] {
    return [...this.changed.values()].sort((a, b) => a.path < b.path ? -1 : 1);
  }

  unreadable(): Unreadable[] {
    return [...this.failures.values()];
  }

  /** Reads the new text as the link check would. A new name may, for one, pair up with a `$` further along its line. */
  private takeEditedLinks(file: PlacedFile, text: string, edited: string, respeller: Respeller): void {
    const before = parseFile(file.newPath, text);
    const after = parseFile(file.newPath, edited);
    const oldLinks = before.links();
    const newLinks = after.links();
    const headings = { before: before.anchors().headings, after: after.anchors().headings };

    const keepsShape = oldLinks.length === newLinks.length && headings.before.length === headings.after.length;
    if (!keepsShape || !oldLinks.every((link, index) => respeller.keepsTarget(link, newLinks[index], file))) {
      throw refusal((say) => say.cannotRewrite(file.presentPath));
    }
    this.replace(file, text, edited, oldLinks.filter((link, index) => link.target !== newLinks[index].target).length);
    this.recordHeadings(file.newPath, headings);
  }
}

/** A stray byte has been read as `�`, and would be written back as that. The strict reader throws for it. */
function refuseUnlessUtf8(vault: VaultRoots, path: string, text: string): void {
  if (text.includes("\uFFFD")) currentText(`${vault.root}/${path}`);
}
