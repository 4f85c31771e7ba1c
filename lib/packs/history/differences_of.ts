import { type Change, type History, sameContent } from "../../history/mod.ts";
import { type DiffPart, wordDifferences } from "../../text/word_differences.ts";

/** Control characters but the line end and the tab, and those that turn the direction of writing. */
// deno-lint-ignore no-control-regex
const UNPRINTABLE = /[\0-\x08\x0B-\x1F\x7F-\x9F\u2028-\u202E\u2066-\u2069]/g;

/** What a change did to a file's text, fit to be shown; or a sentence that says why that cannot be shown. */
export function differencesOf(history: History, change: Change): DiffPart[] | string {
  const say = history.vault.messages.history;
  // Of a move onto another file, what matters is the text that was there.
  const versions = [change.overwritten ?? change.before, change.after];
  if (sameContent(versions[0], versions[1]) && change.kind === "moved") return [];

  const texts: string[] = [];
  for (const version of versions) {
    if (version?.notKept) return say.noDifferences.notKept(say.notKept[version.notKept]);
    const text = version?.type === "file" ? history.contents.textOf(version) : version?.target ?? "";
    if (text === undefined) return say.noDifferences.binary;
    texts.push(text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, "\uFFFD"));
  }
  return wordDifferences(texts[0], texts[1]) ?? say.noDifferences.tooLong;
}
