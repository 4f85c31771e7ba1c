import type { Database } from "../../state/database.ts";
import { isFiller } from "../../text/common_words.ts";
import { stemsOf } from "../../text/stems.ts";
import { contentWords, languageOf } from "../../text/stop_words.ts";
import { wordsOf } from "../../text/words.ts";
import type { Chunk } from "./memory_format.ts";
import { ALL_CHUNKS } from "./search_index.ts";

/** A word of a query: its stems in either language, how many chunks have it, and how much it says. */
export interface Term {
  word: string;
  stems: string[];
  chunks: number;
  weight: number;
}

/** Which chunks may be found. */
export interface Filter {
  /** The start of their source's name. */
  only?: string;
  /** This session's are left out, but for its turns from before a compaction. */
  except?: string;
}

const MAX_WORDS = 80;
const MAX_TERMS = 12;
const MAX_MATCHES = 1500;
const CANDIDATES = 60;

/** The terms of a query, the rarest first. Of a long text, the start and the end count: the question stands there. */
export function queryTerms(db: Database, query: string): Term[] {
  const all = wordsOf(query.length > 8000 ? `${query.slice(0, 4000)} ${query.slice(-4000)}` : query);
  const content = [...new Set(contentWords(all, languageOf(all)))];
  const words = content.length > MAX_WORDS
    ? [...content.slice(0, MAX_WORDS / 2), ...content.slice(-MAX_WORDS / 2)]
    : content;
  const stems = words.map(stemsOf);
  const counts = new Map(
    db.all<{ term: string; chunks: number }>(
      "SELECT * FROM terms WHERE term IN (SELECT value FROM json_each(?))",
      JSON.stringify([ALL_CHUNKS, ...stems.flat()]),
    ).map(({ term, chunks }) => [term, chunks]),
  );
  // As if there were some more chunks, so that a word means something in a memory that has just begun.
  const total = (counts.get(ALL_CHUNKS) ?? 0) + 20;
  const terms = new Map(words.map((word, index) => {
    const chunks = Math.max(...stems[index].map((stem) => counts.get(stem) ?? 0));
    const weight = Math.log((total + 1) / (chunks + 1)) * (isFiller(word) ? 0.3 : 1);
    return [stems[index][0], { word, stems: stems[index].filter((stem) => counts.get(stem)), chunks, weight }];
  }));
  return [...terms.values()].sort((a, b) => b.weight - a.weight);
}

/** The chunks that FTS5 ranks best. Its time grows with the matches, so the commonest words are left to the rescoring. */
export function findChunks(db: Database, terms: Term[], { only = "", except = "" }: Filter = {}): Chunk[] {
  let matches = 0;
  const asked = terms.filter(({ chunks }) => chunks > 0).slice(0, MAX_TERMS)
    .filter(({ chunks }, index) => (matches += chunks) <= MAX_MATCHES || index === 0);
  if (asked.length === 0) return [];
  // Stems are letters and digits only, so the quotes hold.
  const match = asked.flatMap(({ stems }) => stems).map((stem) => `"${stem}"`).join(" OR ");
  return db.all<Chunk>(
    `SELECT chunks.* FROM (SELECT rowid, rank FROM search WHERE search MATCH ?1 ORDER BY rank LIMIT 1000) AS found
     CROSS JOIN chunks ON chunks.id = found.rowid
     WHERE source LIKE ?2 || '%' AND (session != ?3 OR (source LIKE 'turn-%' AND
       CAST(substr(source, 6) AS INTEGER) <= (SELECT compacted FROM sessions WHERE id = ?3)))
     LIMIT ${CANDIDATES}`,
    match,
    only,
    except,
  );
}
