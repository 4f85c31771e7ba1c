import { splitNote } from "../../markdown/split_note.ts";
import { LocalizedError } from "../../messages/localized_error.ts";
import { type Unreadable, valueIfPresent } from "../../system/look.ts";
import { cleanFolder } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readNamedFile } from "../../vault/read_note.ts";

/** HTML's comments and Obsidian's. One that is never closed runs to the end of the note. */
const COMMENT = /<!--[^]*?(?:-->|$)|%%[^]*?(?:%%|$)/g;
const BULLET = /^[-*+]\s+/;
const HEADING = /^#+\s/;

/** The lines to give on every turn: the config's, then the note's without its frontmatter, headings and comments. */
export function standingRules(vault: Vault, unreadable: Unreadable[]): string[] {
  const { rules, rules_note } = vault.config.prompt;
  const noteText = rules_note ? readRulesNote(vault, cleanFolder(rules_note), unreadable) : "";
  return [...rules, noteText]
    .flatMap((text) => text.split("\n"))
    .map((line) => line.trim().replace(BULLET, ""))
    .filter((line) => line !== "" && !HEADING.test(line));
}

/** The note's text without frontmatter and comments. A note that the config names has to be there. */
function readRulesNote(vault: Vault, name: string, unreadable: Unreadable[]): string {
  let path = name;
  try {
    path = findPath(vault.root, `${name}.md`) ?? findPath(vault.root, name) ?? name;
    const source = valueIfPresent(readNamedFile(vault, path));
    if (source === undefined) throw new LocalizedError((messages) => messages.prompt.noRulesNote);

    const { text, bodyStart } = splitNote(source);
    return text.slice(bodyStart).replace(COMMENT, "");
  } catch (error) {
    unreadable.push({ path, error });
    return "";
  }
}
