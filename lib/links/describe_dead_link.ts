import type { Link } from "../markdown/scan_links.ts";
import { oneLine } from "../text/one_line.ts";
import type { Vault } from "../vault/open_vault.ts";
import type { DeadLink } from "./link_check.ts";

const MAX_SHOWN_TEXT = 60;

/** One line about a dead link: `path:line -> [[target]]`, what is missing, and the hint. */
export function describeDeadLink(dead: DeadLink, hint: string | undefined, vault: Vault): string {
  const say = vault.messages.links;
  const remarks: string[] = [];
  if (dead.kind !== "file") remarks.push(say.missing[dead.kind]);
  if (hint) remarks.push(say.didYouMean(hint));

  const link = describeLink(dead, dead.file);
  return remarks.length > 0 ? `${link} (${remarks.join("; ")})` : link;
}

/** A link and its place: `path:line -> [[target]]`. */
export function describeLink(link: Link, file: string): string {
  return `${file}:${link.line} -> ${asWritten(link)}`;
}

/** A link in the style that it is written in, so that it can be found. A wikilink is left without its shown text. */
export function asWritten({ style, target, shown = "" }: Link): string {
  switch (style) {
    case "wiki":
      return `[[${target}]]`;
    case "markdown":
      return `[${oneLine(shown, MAX_SHOWN_TEXT)}](${target.includes(" ") ? `<${target}>` : target})`;
    case "card":
      return JSON.stringify(target);
  }
}
