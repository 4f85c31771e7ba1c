import type { Database } from "../../state/database.ts";
import { fingerprint } from "../../text/fingerprint.ts";
import { wordsOf } from "../../text/words.ts";
import { findChunks, queryTerms } from "./find_chunks.ts";
import type { Learning } from "./memory_format.ts";
import { indexText } from "./search_index.ts";
import { storable } from "./store_messages.ts";

/** From this share of common trigrams on, two texts say the same. */
const SAME = 0.75;

/** The name by which users know a learning, and its source in the index. */
export function learningName(id: number): string {
  return `learning-${id}`;
}

/** Stores a learning, unless one like it is there. Gives the id of whichever holds it now. */
export function learn(db: Database, learning: Omit<Learning, "id">): { id: number; isNew: boolean } {
  const { session, category, confidence, at } = learning;
  const text = storable(learning.text);
  if (!text) throw new Error("there is no text to learn");
  if (!(confidence >= 0 && confidence <= 1)) throw new Error("the confidence must be a number from 0 to 1");
  return db.transaction(() => {
    const twin = findTwin(db, text);
    if (twin) return { id: twin.id, isNew: false };
    const id = db.run(
      "INSERT INTO learnings VALUES (NULL, ?, ?, ?, ?, ?)",
      session,
      storable(category),
      confidence,
      text,
      at,
    );
    indexText(db, { source: learningName(id), session: session ?? learningName(id), at, text });
    return { id, isNew: true };
  });
}

/** Whether the user had this very text forgotten. */
export function wasForgotten(db: Database, text: string): boolean {
  return db.get("SELECT 1 FROM forgotten WHERE key = ?", fingerprint(storable(text))) !== undefined;
}

function findTwin(db: Database, text: string): Learning | undefined {
  const own = trigrams(text);
  const near = findChunks(db, queryTerms(db, text), { only: "learning-" }).map(({ source }) =>
    Number(source.split("-")[1])
  );
  return db.all<Learning>(
    "SELECT * FROM learnings WHERE id IN (SELECT value FROM json_each(?)) OR text = ?",
    JSON.stringify(near),
    text,
  )
    .find((other) => {
      const theirs = trigrams(other.text);
      const common = [...own].filter((trigram) => theirs.has(trigram)).length;
      // A short text that differs in one word, a number or a "not", says something else.
      return common >= (text.length < 200 ? 1 : SAME) * (own.size + theirs.size - common);
    });
}

function trigrams(text: string): Set<string> {
  const line = ` ${wordsOf(text.slice(0, 20_000)).join(" ")} `;
  return new Set(Array.from({ length: line.length - 2 }, (_, at) => line.slice(at, at + 3)));
}
