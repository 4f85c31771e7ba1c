import { readProperties, splitNote } from "../../markdown/mod.ts";
import { contentStems, cutWords } from "../../search/mod.ts";
import { contentWords, stemsOf } from "../../text/mod.ts";
import { linkName } from "../../vault/mod.ts";
import { linkTerm, type Name, nameEndTerms } from "./rank_notes.ts";

/** What a note is found by. */
interface NoteTerms {
  names: Name[];
  /** Its stems. One that weighs more stands there more often. */
  terms: string[];
}

const NAME_WEIGHT = 4;
/** A heading is also in the body, so it counts twice. */
const HEADING_WEIGHT = 1;

/** Of a longer note, the start is searchable. */
const MAX_CHARACTERS = 1_000_000;
const MAX_NAMES = 50;

/** The property with its indented lines and list items. To parse the others too would take a tenth of the time. */
const ALIASES_ENTRY = /^["']?aliases.*(?:\n(?:[ \t#-].*)?$)*/im;
/** The last part of a wikilink's path. It is only a hint for the ranking, so links in code may count too. */
const LINKED_NAME = /\[\[(?:[^[\]|#\n]{0,300}\/)?([^[\]|#/\n\\]{1,300})/g;
const HEADING = /^#{1,6} .+/gm;
/** Addresses and embedded images say little, and are full of words that no other note has. */
const ADDRESS = /\b(?:https?:\/\/|data:\w+\/)[^\s)>"]+/g;

/** The names and terms of a note. */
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
  // A name is too short to tell its language, and for German the stop words of both go.
  return contentWords(cutWords(name), "de").map(stemsOf);
}
