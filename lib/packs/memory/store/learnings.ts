// The table `learnings`.
import { LocalizedError } from "../../../messages/localized_error.ts";
import { findChunks } from "../../../search/find_chunks.ts";
import { queryTerms } from "../../../search/query_terms.ts";
import { indexText } from "../../../search/write_chunks.ts";
import type { Database } from "../../../state/database.ts";
import { saysTheSameAs } from "./says_the_same_as.ts";
import { LEARNING_PREFIX, learningIdOf, learningName } from "./sources.ts";
import { storable } from "./storable.ts";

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
