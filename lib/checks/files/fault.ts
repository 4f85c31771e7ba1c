import type { Note, YamlResult } from "../../markdown/mod.ts";
import type { Messages } from "../../messages/mod.ts";

/** Something in a file that Obsidian or a sync would trip over. */
export interface Fault {
  file: string;
  line?: number;
  message: string;
  /** What it is about, without its place. By this an old fault is known again after an edit or a move. */
  subject: string;
}

/** What a check may need beside the file. */
export interface CheckContext {
  say: Messages["check"];
  /** The types of the vault's properties, by lower-case name. */
  propertyTypes(): Map<string, string>;
}

/** A note, canvas or base. A note is parsed once, by the first check that asks. */
export interface CheckedText {
  path: string;
  text: string;
  /** Undefined for a file that is no note. */
  note(): Note | undefined;
  /** Undefined without frontmatter, and if only running a template would tell what it holds. */
  frontmatter(): YamlResult | undefined;
}

/** A check of one file's text. */
export type TextCheck = (file: CheckedText, context: CheckContext) => Fault[];

/** A check of the paths of all files. */
export type NameCheck = (files: string[], context: CheckContext) => Fault[];
