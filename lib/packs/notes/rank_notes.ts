import { chunkCounts, findChunks, type QueryTerm, queryTerms, scoreChunks, weightOf } from "../../search/mod.ts";
import type { Database } from "../../state/mod.ts";
import { pathKey } from "../../system/mod.ts";
import { fingerprint, isChore } from "../../text/mod.ts";
import { linkName } from "../../vault/mod.ts";

/** A note that has some of a query's words. */
interface RankedNote {
  path: string;
  score: number;
  /** The terms of the query that it has. */
  found: QueryTerm[];
  /** Whether the query is so plainly about it that it is worth naming unasked. */
  isPlainlyMeant: boolean;
}

/** So many of FTS5's best are scored. */
const CANDIDATES = 200;
const MAX_MATCHES = 20_000;
/** The user's prompt waits for this search. */
const AT_A_PROMPT = { limit: 60, maxMatches: 3000 };
/** Below the best few, a title that stands in the prompt is usually chance. */
const BEST_FEW = 10;

/** Notes differ in length far more than turns of a chat do, and a long one has most words. */
const BM25 = { saturation: 2, lengthShare: 0.9 };
/** Beside the score of its words, a note gets a bonus for a name that the query holds whole, and one for links to it. */
const NAME_BONUS = 0.65;
const LINKS_BONUS = 0.65;
const MOST_LINKS = 20;

/** A name of one word is in many prompts by chance, so its note must also have this share of the prompt's weight. */
const COVER_FOR_ONE_WORD = 0.7;

/** The notes that fit a query, the best first. */
export function rankNotes(db: Database, query: string, atLeast = 0): RankedNote[] {
  return rankByTerms(db, queryTerms(db, query), { limit: Math.max(CANDIDATES, atLeast), maxMatches: MAX_MATCHES });
}

/** The paths of the notes that a prompt is so plainly about that they are worth naming unasked, the best first. */
export function plainlyMeantNotes(db: Database, prompt: string): string[] {
  const terms = queryTerms(db, prompt);
  if (terms.every((term) => isChore(term.word))) return [];
  // Most prompts hold no note's name, and that is quick to tell.
  if (!candidateNames(db, terms).some((names) => isPlainlyMeant(heaviestName(names, terms), 1))) return [];
  const best = rankByTerms(db, terms, AT_A_PROMPT).slice(0, BEST_FEW);
  return best.filter((note) => note.isPlainlyMeant).map((note) => note.path);
}

/** For each note with a name that starts with one of the terms, and a name that ends with one, all its names. */
function candidateNames(db: Database, terms: QueryTerm[]): Name[][] {
  const stems = terms.flatMap((term) => term.stems);
  if (stems.length === 0) return [];
  const anyStemAs = (termOf: (stem: string) => string) => stems.map((stem) => `"${termOf(stem)}"`).join(" OR ");
  const rows = db.all<{ names: string }>(
    `SELECT names FROM search CROSS JOIN chunks ON chunks.id = search.rowid CROSS JOIN notes ON path = source
     WHERE search MATCH ?`,
    `(${anyStemAs(firstWordTerm)}) AND (${anyStemAs(lastWordTerm)})`,
  );
  return rows.map((row) => JSON.parse(row.names));
}

function rankByTerms(db: Database, terms: QueryTerm[], effort: { limit: number; maxMatches: number }): RankedNote[] {
  const chunks = findChunks(db, terms, effort);
  const usualLength = db.get<{ length: number }>("SELECT avg(length) AS length FROM notes")?.length;
  const linkTermOf = (path: string) => linkTerm(linkName(path));
  const linkCounts = chunkCounts(db, chunks.map((chunk) => linkTermOf(chunk.source)));

  const ranked = scoreChunks(chunks, terms, { ...BM25, usualLength }).map(({ chunk, score, found }) => {
    const path = chunk.source;
    const named = heaviestName(namesOf(db, path), found);
    const linkedness = Math.log(1 + Math.min(MOST_LINKS, linkCounts.get(linkTermOf(path)) ?? 0));
    return {
      path,
      score: score + NAME_BONUS * weightOf(named) + LINKS_BONUS * linkedness,
      found,
      isPlainlyMeant: isPlainlyMeant(named, weightOf(found) / weightOf(terms)),
    };
  });
  return ranked.sort((a, b) => b.score - a.score);
}

function isPlainlyMeant(named: QueryTerm[], cover: number): boolean {
  const tellingWords = named.filter((term) => !isChore(term.word)).length;
  return tellingWords > 1 || (tellingWords === 1 && cover >= COVER_FOR_ONE_WORD);
}

function namesOf(db: Database, path: string): Name[] {
  return JSON.parse(db.get<{ names: string }>("SELECT names FROM notes WHERE path = ?", path)?.names ?? "[]");
}

/** Of the names whose words are all among the terms, the terms of the one that says most. */
function heaviestName(names: Name[], terms: QueryTerm[]): QueryTerm[] {
  const termOf = (stems: string[]) => terms.find((term) => stems.some((stem) => term.stems.includes(stem)));
  let heaviest: QueryTerm[] = [];
  for (const name of names) {
    const matched = name.map(termOf);
    if (!matched.every((term) => term !== undefined)) continue;
    const distinct = [...new Set(matched)];
    if (weightOf(distinct) > weightOf(heaviest)) heaviest = distinct;
  }
  return heaviest;
}

// The terms that a note has beside its words. Each has a mark that no query's word has, and that FTS5 keeps in a token
// because it is not ASCII. They are stored in users' indexes, so a change here needs a new version of `notes.db`.

/** A title or alias: for each word that carries meaning, its stems in either language. */
export type Name = string[][];

/** The term that a note has for linking to a name. So the index's count of it tells how well linked that name is. */
export function linkTerm(name: string): string {
  return `→${fingerprint(pathKey(name.trim()))}`;
}

/**
 * The terms that a note has for the first and the last word of a name. A prompt that holds the name holds both, and
 * far fewer names share both ends than share any one word.
 */
export function nameEndTerms(name: Name): string[] {
  if (name.length === 0) return [];
  return [...name[0].map(firstWordTerm), ...name[name.length - 1].map(lastWordTerm)];
}

/** The term for a name whose first word has this stem. */
function firstWordTerm(stem: string): string {
  return `«${stem}`;
}

/** The term for a name whose last word has this stem. */
function lastWordTerm(stem: string): string {
  return `${stem}»`;
}
