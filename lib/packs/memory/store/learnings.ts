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

/** The learning that holds a text after it was stored. */
export interface Learned {
  id: number;
  isNew: boolean;
}

/** Stores a learning, unless one that says the same is there. Throws if it has no text, or an impossible confidence. */
export function storeLearning(db: Database, learning: Omit<Learning, "id">): Learned {
  const { session, confidence, at } = learning;
  const text = storable(learning.text);
  if (!text) throw new LocalizedError((messages) => messages.memory.nothingToLearn);
  const isShare = confidence >= 0 && confidence <= 1;
  if (!isShare) throw new LocalizedError((messages) => messages.memory.badConfidence);

  return db.transaction(() => {
    const twin = similarLearnings(db, text).find(saysTheSameAs(text));
    if (twin) return { id: twin.id, isNew: false };

    const category = storable(learning.category);
    const id = db.run("INSERT INTO learnings VALUES (NULL, ?, ?, ?, ?, ?)", session, category, confidence, text, at);
    indexLearning(db, { ...learning, id, text });
    return { id, isNew: true };
  });
}

/** Puts a learning into the search index. */
export function indexLearning(db: Database, { id, session, at, text }: Learning): void {
  // A search gives one hit a session, so a learning without one stands for its own.
  const source = learningName(id);
  indexText(db, { source, session: session ?? source, at, text });
}

/** The learning with an id, if there is one. */
export function learningWithId(db: Database, id: number): Learning | undefined {
  return db.get<Learning>("SELECT * FROM learnings WHERE id = ?", id);
}

/** Every learning, the latest first. */
export function allLearnings(db: Database): Learning[] {
  return db.all<Learning>("SELECT * FROM learnings ORDER BY id DESC");
}

/** A text of nothing but stop words is not in the index, so an equal one is also looked up as it is. */
function similarLearnings(db: Database, text: string): Learning[] {
  const chunks = findChunks(db, queryTerms(db, text), { sourcePrefix: LEARNING_PREFIX });
  const ids = chunks.map((chunk) => learningIdOf(chunk.source));
  const sql = "SELECT * FROM learnings WHERE id IN (SELECT value FROM json_each(?)) OR text = ?";
  return db.all<Learning>(sql, JSON.stringify(ids), text);
}

/** From this share of common trigrams on, two texts say the same. */
const LEAST_SHARE = 0.75;
/** A shorter text that differs in one word, a number or a "not", says something else. */
const SHORT_TEXT = 200;
const MAX_COMPARED = 20_000;

/** Makes a test of whether something says the same as a text, if perhaps in slightly other words. */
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
