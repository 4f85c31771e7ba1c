// Obsidian and `vault-hooks mv` rewrite the links of a note that they move. They change a link's folders, its
// extension and its encoding. The name in it changes only if it is the note's own.
import { decodePercentEscapes } from "../markdown/split_target.ts";
import { escapePattern } from "../text/escape_pattern.ts";

const LINK_OPENER = String.raw`(?<=\[\[|\]\(<?|"(?:file|background)": ?")`;
const UP_TO_LAST_SLASH = String.raw`[^\]\n"|#]{0,500}\/`;
const FOLDERS_OF_LINK = new RegExp(LINK_OPENER + UP_TO_LAST_SLASH, "g");

/** A note's text in a form that is the same before and after such a move. `ownName` is left out of its links too. */
export function textApartFromMoves(text: string, ownName?: string): string {
  const plain = decodePercentEscapes(text).normalize().toLowerCase().replace(FOLDERS_OF_LINK, "").replaceAll(".md", "");
  if (ownName === undefined) return plain;
  const name = escapePattern(ownName.normalize().toLowerCase());
  return plain.replace(new RegExp(String.raw`(?<=[[(<|"])${name}(?=[\]|#)>"\\])`, "g"), "");
}
