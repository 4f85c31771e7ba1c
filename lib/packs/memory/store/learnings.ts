// The table `learnings`.
import { LocalizedError } from "../../../messages/mod.ts";
import { findChunks, indexText, queryTerms } from "../../../search/mod.ts";
import type { Database } from "../../../state/mod.ts";
import { wordsOf } from "../../../text/mod.ts";
import { LEARNING_PREFIX, learningIdOf, learningName, storable } from "./sources.ts";

/** A row of `learnings`: a fact that stands on its own. */
export interface Learning {
  id: number;
  session: string | null;
  category: string;
  confidence: number;
  text: string;
  at: number;
}

/** The result of storing a learning. If an equivalent one was there already, `id` is that one's. */
export interface Learned {
  id: number;
  isNew: boolean;
}

/**
 * Stores a learning, unless an equivalent one exists. Throws if the text is empty or the confidence is outside 0 to 1.
 */
export function storeLearning(db: Database, learning: Omit<Learning, "id">): Learned {
  const { session, confidence, at } = learning;
  const text = storable(learning.text);
  if (!text) throw new LocalizedError((messages) => messages.memory.nothingToLearn);
  const isInRange = confidence >= 0 && confidence <= 1;
  if (!isInRange) throw new LocalizedError((messages) => messages.memory.badConfidence);

  return db.transaction(() => {
    const duplicate = similarLearnings(db, text).find(saysTheSameAs(text));
    if (duplicate) return { id: duplicate.id, isNew: false };

    const category = storable(learning.category);
    const id = db.run("INSERT INTO learnings VALUES (NULL, ?, ?, ?, ?, ?)", session, category, confidence, text, at);
    indexLearning(db, { ...learning, id, text });
    return { id, isNew: true };
  });
}

/** Puts a learning into the search index. */
export function indexLearning(db: Database, { id, session, at, text }: Learning): void {
  // A search returns one hit per session, so a learning without a session counts as a session of its own.
  const source = learningName(id);
  indexText(db, { source, session: session ?? source, at, text });
}

export function learningWithId(db: Database, id: number): Learning | undefined {
  return db.get<Learning>("SELECT * FROM learnings WHERE id = ?", id);
}

/** Every learning, the latest first. */
export function allLearnings(db: Database): Learning[] {
  return db.all<Learning>("SELECT * FROM learnings ORDER BY id DESC");
}

/**
 * Finds possible duplicates of a text. Also looks for the exact text, because one made of stop words is not indexed.
 */
function similarLearnings(db: Database, text: string): Learning[] {
  const chunks = findChunks(db, queryTerms(db, text), { sourcePrefix: LEARNING_PREFIX });
  const ids = chunks.map((chunk) => learningIdOf(chunk.source));
  const sql = "SELECT * FROM learnings WHERE id IN (SELECT value FROM json_each(?)) OR text = ?";
  return db.all<Learning>(sql, JSON.stringify(ids), text);
}

/** Two texts count as the same if they have at least this share of their trigrams in common. */
const LEAST_SHARE = 0.75;
/** Shorter texts must share all trigrams: there a single word, such as a number or "not", changes the meaning. */
const SHORT_TEXT = 200;
const MAX_COMPARED = 20_000;

/** Returns a test for whether another text says the same as `text`, allowing for small changes of wording. */
function saysTheSameAs(text: string): (other: { text: string }) => boolean {
  const own = trigramsOf(text);
  const leastShare = text.length < SHORT_TEXT ? 1 : LEAST_SHARE;

  return (other) => {
    const theirs = trigramsOf(other.text);
    const common = own.intersection(theirs).size;
    const all = own.size + theirs.size - common;
    return common >= leastShare * all;
  };
}

function trigramsOf(text: string): Set<string> {
  const line = ` ${wordsOf(text.slice(0, MAX_COMPARED)).join(" ")} `;
  const trigrams = new Set<string>();
  for (let at = 0; at + 3 <= line.length; at++) trigrams.add(line.slice(at, at + 3));
  return trigrams;
}
