import type { Note, YamlResult } from "../../markdown/mod.ts";
import type { Messages } from "../../messages/mod.ts";

/** Something in a file that Obsidian or a sync would trip over. */
export interface Fault {
  file: string;
  line?: number;
  message: string;
  /**
   * What is at fault, such as a property's name, without file or line. It identifies an old fault after an edit or
   * move.
   */
  subject: string;
}

/** What a check may need besides the file. */
export interface CheckContext {
  say: Messages["check"];
  /** The types of the vault's properties, by lower-case name. */
  propertyTypes(): Map<string, string>;
}

/** A note, canvas or base. A note is parsed once, by the first check that asks. */
export interface CheckedText {
  path: string;
  text: string;
  /** Undefined for a canvas or base. */
  note(): Note | undefined;
  /** Undefined if there is no frontmatter, or if it is a template's and cannot be parsed until the template has run. */
  frontmatter(): YamlResult | undefined;
}

/** A check of one file's text. */
export type TextCheck = (file: CheckedText, context: CheckContext) => Fault[];

/** A check of the paths of all files. */
export type NameCheck = (files: string[], context: CheckContext) => Fault[];
