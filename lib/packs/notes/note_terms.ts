import { readProperties, splitNote } from "../../markdown/mod.ts";
import { contentStems, cutWords } from "../../search/mod.ts";
import { contentWords, stemsOf } from "../../text/mod.ts";
import { linkName } from "../../vault/mod.ts";
import { linkTerm, type Name, nameEndTerms } from "./rank_notes.ts";

/** What the index stores for a note. */
interface NoteTerms {
  names: Name[];
  /** The note's stems and special terms. A stem is repeated to give it more weight. */
  terms: string[];
}

const NAME_WEIGHT = 4;
/** Extra copies of a heading's words. They are in the body too, so they count twice in all. */
const HEADING_WEIGHT = 1;

/** Only this much of a note is indexed. */
const MAX_CHARACTERS = 1_000_000;
const MAX_NAMES = 50;

/**
 * The `aliases` property with its indented lines and list items. Parsing all properties would cost a tenth of the time.
 */
const ALIASES_ENTRY = /^["']?aliases.*(?:\n(?:[ \t#-].*)?$)*/im;
/** The last part of a wikilink's path. It also matches links in code, which is good enough for ranking. */
const LINKED_NAME = /\[\[(?:[^[\]|#\n]{0,300}\/)?([^[\]|#/\n\\]{1,300})/g;
const HEADING = /^#{1,6} .+/gm;
/** URLs and embedded images are left out: they say little, and are full of words that no other note has. */
const ADDRESS = /\b(?:https?:\/\/|data:\w+\/)[^\s)>"]+/g;

/** Extracts a note's names (title and aliases) and search terms. */
export function noteTerms(path: string, source: string): NoteTerms {
  const { text, yaml } = splitNote(source.slice(0, MAX_CHARACTERS));
  const aliases = readProperties(yaml?.match(ALIASES_ENTRY)?.[0]).get("aliases") ?? [];
  const names = [...new Set([linkName(path), ...aliases])].slice(0, MAX_NAMES);

  const body = text.replace(ADDRESS, " ");
  const headings = body.match(HEADING) ?? [];
  const linked = new Set([...body.matchAll(LINKED_NAME)].map(([, name]) => linkTerm(name)));
  const stemmedNames = names.map(stemsOfName);
  const ofNames = new Set(stemmedNames.flatMap(nameEndTerms));
  const terms = contentStems(body).concat(
    ...weighted(names, NAME_WEIGHT),
    ...weighted(headings, HEADING_WEIGHT),
    [...linked, ...ofNames],
  );
  return { names: stemmedNames, terms };
}

function weighted(lines: string[], weight: number): string[][] {
  return new Array(weight).fill(contentStems(lines.join("\n")));
}

function stemsOfName(name: string): Name {
  // A name is too short to detect its language. "de" removes both the German and the English stop words.
  return contentWords(cutWords(name), "de").map(stemsOf);
}
