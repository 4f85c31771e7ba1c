import { splitNote } from "../../markdown/split_note.ts";
import type { Unreadable } from "../../system/look.ts";
import { cleanFolder } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readNote, staysInside } from "../../vault/outgoing.ts";

/** The lines to give on every turn: the config's, then the note's without its frontmatter, headings and comments. */
export function standingRules({ root, config: { prompt } }: Vault, unreadable: Unreadable[]): string[] {
  let text = "";
  if (prompt.rules_note) {
    const wanted = cleanFolder(prompt.rules_note);
    const path = findPath(root, `${wanted}.md`) ?? findPath(root, wanted);
    if (path && staysInside(root, path)) {
      const note = splitNote(readNote(root, path, unreadable) ?? "");
      text = note.text.slice(note.bodyStart).replace(/<!--[^]*?(?:-->|$)|%%[^]*?(?:%%|$)/g, "");
    } else unreadable.push({ path: wanted, error: "prompt.rules_note names no note in the vault" });
  }
  return [...prompt.rules, text].flatMap((rules) => rules.split("\n"))
    .map((line) => line.trim().replace(/^[-*+]\s+/, "")).filter((line) => line && !/^#+\s/.test(line));
}
