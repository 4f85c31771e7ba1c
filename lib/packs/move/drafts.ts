import { linkResolver } from "../../links/link_resolver.ts";
import { parseFile } from "../../links/parse_file.ts";
import { editLinks } from "../../markdown/edit_links.ts";
import { currentText } from "../../system/file_change.ts";
import type { Unreadable } from "../../system/look.ts";
import { readListedNote } from "../../vault/read_note.ts";
import { holdsLinks, isCanvas, type VaultRoots } from "../../vault/vault_path.ts";
import { type HeadingChange, headingRule } from "./heading_rule.ts";
import type { LinkRule } from "./link_rule.ts";
import { refusal, type Rewrite } from "./move_plan.ts";
import type { PlacedFile } from "./relocation.ts";

/** A heading may hold a link to a heading that holds a link, but hardly more often than this. */
const MAX_ROUNDS_OF_HEADINGS = 5;

/** The vault's notes and canvases as a move is going to leave them. Only those that change are held in memory. */
export class Drafts {
  private readonly changed = new Map<string, Rewrite>();
  private readonly failures = new Map<string, Unreadable>();
  /** The notes whose headings have changed since links were last made to follow them. */
  private headingChanges = new Map<string, HeadingChange>();

  constructor(private readonly vault: VaultRoots, private readonly files: PlacedFile[]) {}

  /** A file's text as it is going to be, without its BOM. Undefined if it is gone or unreadable. */
  textOf({ newPath, presentPath }: PlacedFile): string | undefined {
    const draft = this.changed.get(newPath);
    if (draft) return draft.after;
    const text = readListedNote(this.vault, presentPath);
    if (text.kind === "unreadable") this.failures.set(presentPath, { path: presentPath, error: text.error });
    return text.kind === "found" ? text.value : undefined;
  }

  /** Edits the links of every file by a rule, and shows each text to `inspect`. Throws unless all keep their targets. */
  applyRule(rule: LinkRule, inspect?: (file: PlacedFile, text: string) => void): void {
    for (const file of this.files) {
      const text = holdsLinks(file.newPath) ? this.textOf(file) : undefined;
      if (text === undefined) continue;

      const edited = editLinks(isCanvas(file.newPath) ? "canvas" : "note", text, (link) => rule.edit(link, file));
      if (edited !== text) this.takeEditedLinks(file, text, edited, rule);
      inspect?.(file, edited);
    }
  }

  /** Gives a file a new text in place of the one that {@link textOf} gave. */
  replace({ newPath, presentPath }: PlacedFile, text: string, edited: string, links = 0): void {
    const draft = this.changed.get(newPath) ?? { path: newPath, before: text, after: text, links: 0 };
    if (!this.changed.has(newPath)) refuseUnlessUtf8(this.vault, presentPath, text);
    this.changed.set(newPath, { ...draft, after: edited, links: draft.links + links });
  }

  /** Notes that a note's headings are no longer as its links know them. */
  noteHeadings(path: string, change: HeadingChange): void {
    const differs = change.before.some(({ text }, index) => text !== change.after[index].text);
    if (differs) this.headingChanges.set(path, change);
  }

  /** Makes links follow the headings that have changed, be it only through a link in the heading. */
  followHeadings(): void {
    for (let round = 0; this.headingChanges.size > 0; round++) {
      const changes = this.headingChanges;
      if (round === MAX_ROUNDS_OF_HEADINGS) throw refusal((say) => say.cannotRewrite([...changes.keys()][0]));
      this.headingChanges = new Map();
      this.applyRule(headingRule(changes, linkResolver(this.files.map((file) => file.newPath))));
    }
  }

  rewrites(): Rewrite[] {
    return [...this.changed.values()].sort((a, b) => a.path < b.path ? -1 : 1);
  }

  unreadable(): Unreadable[] {
    return [...this.failures.values()];
  }

  /** Reads the new text as the link check would. A new name may, for one, pair up with a `$` further along its line. */
  private takeEditedLinks(file: PlacedFile, text: string, edited: string, rule: LinkRule): void {
    const before = parseFile(file.newPath, text);
    const after = parseFile(file.newPath, edited);
    const oldLinks = before.links();
    const newLinks = after.links();
    const headings = { before: before.anchors().headings, after: after.anchors().headings };

    const keepsShape = oldLinks.length === newLinks.length && headings.before.length === headings.after.length;
    if (!keepsShape || !oldLinks.every((link, index) => rule.keepsTarget(link, newLinks[index], file))) {
      throw refusal((say) => say.cannotRewrite(file.presentPath));
    }
    this.replace(file, text, edited, oldLinks.filter((link, index) => link.target !== newLinks[index].target).length);
    this.noteHeadings(file.newPath, headings);
  }
}

/** A stray byte has been read as `�`, and would be written back as that. The strict reader throws for it. */
function refuseUnlessUtf8(vault: VaultRoots, path: string, text: string): void {
  if (text.includes("\uFFFD")) currentText(`${vault.root}/${path}`);
}
