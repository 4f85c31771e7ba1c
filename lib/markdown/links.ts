import { blocksWith, lineCounter, type Note, proseOf } from "./parse_note.ts";
import { yamlScalars } from "./yaml.ts";

/** A link to something in the vault. */
export interface Link {
  /** As written, without the shown text. */
  target: string;
  style: "wiki" | "markdown";
  line: number;
  offset: number;
}

const HINT = /\[\[|\]\((?!https?:)/g;
const TOKEN = /\\.|\[\[(?!\[)((?:(?!\[\[|\]\]).){1,1000})\]\]|[[\]]/g;
const DESTINATION =
  /\(\s{0,200}(?:<([^<>\n]{0,2000})>|((?:\\.|[^\s()\\]|\([^\s()]{0,500}\)){1,2000}))(?:\s+(?:"[^"]{0,1000}"|'[^']{0,1000}'|\([^()]*\)))?\s*\)/y;
const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i;

/** The wikilinks, embeds, Markdown links and property links of a note, in order. Web links are left out. */
export function readLinks(note: Note): Link[] {
  const found = propertyLinks(note);
  for (const block of blocksWith(note, HINT)) scanLinks(proseOf(note, block), note.text, block.start, found);
  const lineAt = lineCounter(note.text);
  for (const link of found) link.line = lineAt(link.offset);
  return found;
}

/** A link's file and the headings or block id after it, decoded. An empty path is the linking note itself. */
export function splitTarget({ target, style }: Pick<Link, "target" | "style">): { path: string; fragment: string[] } {
  if (style === "wiki" && !target.includes("#")) return { path: target, fragment: [] };
  const parts = target.split("#");
  for (let at = 0; at < parts.length; at++) parts[at] = (style === "wiki" ? parts[at] : decode(parts[at])).trim();
  return { path: parts.shift() ?? "", fragment: parts.includes("") ? parts.filter(Boolean) : parts };
}

function decode(part: string): string {
  return part.replace(/\\([^\w\s])/g, "$1").replace(/(?:%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes; // As in "100%ab.md", where the percent sign is meant literally.
    }
  });
}

function propertyLinks({ text, yaml }: Note): Link[] {
  if (!yaml || !(yaml.includes("[[") || yaml.includes("]("))) return [];
  const start = text.indexOf("\n") + 1;
  return yamlScalars(yaml).flatMap(({ value, offset }) => {
    if (!/^\[.*(?:\]\]|\))$/.test(value)) return [];
    const found: Link[] = [];
    const end = scanLinks(value, value, 0, found);
    return found.length === 1 && end === value.length ? [{ ...found[0], offset: start + offset }] : [];
  });
}

/** Adds the links of `prose`, which stands at `start` in `text`. Returns where the last one ends. */
function scanLinks(prose: string, text: string, start: number, found: Link[]): number {
  let depth = 0;
  let end = 0;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(prose); match; match = TOKEN.exec(prose)) {
    const offset = start + match.index;
    if (match[1] !== undefined) {
      const bar = match[1].indexOf("|");
      const length = bar < 0 ? match[1].length : match[1][bar - 1] === "\\" ? bar - 1 : bar;
      const target = text.slice(offset + 2, offset + 2 + length).trim();
      if (target && !target.includes("\n")) found.push({ target, style: "wiki", offset, line: 0 });
      end = TOKEN.lastIndex;
    } else if (match[0] === "[") depth++;
    else if (match[0] === "]" && depth > 0) {
      depth--;
      DESTINATION.lastIndex = TOKEN.lastIndex;
      const destination = DESTINATION.exec(prose);
      if (!destination) continue;
      end = TOKEN.lastIndex = DESTINATION.lastIndex;
      const written = destination[1] ?? destination[2];
      if (!written || EXTERNAL.test(written)) continue;
      const from = start + prose.indexOf(written, destination.index + 1);
      found.push({ target: text.slice(from, from + written.length), style: "markdown", offset, line: 0 });
    }
  }
  return end;
}
