// What `changes` prints on a terminal.
import { type Change, type History, sameContent } from "../../history/mod.ts";
import { type DiffPart, oneLine, wordDifferences } from "../../text/mod.ts";
import { changeMarks, type ListedTurn, turnCounts, turnTitle } from "./list_turns.ts";

/** Options of {@link describeTurn}. */
interface TextOptions {
  files: boolean;
  diff: boolean;
  colour: boolean;
}

/** Without colour, the marks are those of `git diff --word-diff`. */
const MARKS = {
  plain: { removed: ["[-", "-]"], added: ["{+", "+}"] },
  colour: { removed: ["\x1B[31;9m", "\x1B[0m"], added: ["\x1B[32m", "\x1B[0m"] },
};
const MAX_LINE = 2000;

/** A turn as lines: its title with the counts and, if asked for, its files and their differences. */
export function describeTurn(history: History, listed: ListedTurn, options: TextOptions): string[] {
  const { messages } = history.vault;
  const title = oneLine(`${turnTitle(listed.turn, messages)} (${turnCounts(listed, messages)})`, MAX_LINE);
  if (!options.files) return [title];

  const width = Math.max(...Object.values(messages.history.kinds).map((word) => word.length));
  return [title].concat(listed.changes.flatMap((change) => {
    const kind = messages.history.kinds[change.kind].padEnd(width);
    const name = change.from ? `${change.from} -> ${change.path}` : change.path;
    const marks = changeMarks(change, messages);
    const line = oneLine(`  ${kind}  ${name}${marks.length > 0 ? ` (${marks.join("; ")})` : ""}`, MAX_LINE);
    if (!options.diff) return [line];
    return [line].concat(
      differenceLines(differencesOf(history, change), options.colour).map((text) => `    | ${text}`),
    );
  }));
}

function differenceLines(differences: DiffPart[] | string, colour: boolean): string[] {
  if (typeof differences === "string") return [differences];
  const marked = differences.map(({ kind, text }) => {
    if (kind === "gap") return "…\n";
    if (kind === "same") return text;
    const [open, close] = MARKS[colour ? "colour" : "plain"][kind];
    // Line by line, so that no mark runs into the next line's margin.
    return text.replace(/[^\n]+/g, (line) => open + line + close);
  });
  return marked.length > 0 ? marked.join("").replace(/\n$/, "").split("\n") : [];
}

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
