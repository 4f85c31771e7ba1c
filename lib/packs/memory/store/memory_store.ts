import type { TranscriptEntry, TranscriptFile } from "../../../protocol/transcript.ts";
import type { Chunk } from "../../../search/chunk.ts";
import { findChunks } from "../../../search/find_chunks.ts";
import { type QueryTerm, queryTerms } from "../../../search/query_terms.ts";
import type { Database } from "../../../state/database.ts";
import type { Period } from "../../../system/local_date.ts";
import { addBookmark, allBookmarks, type Bookmark, bookmarkOf, hasBookmark, moveBookmark } from "./bookmarks.ts";
import { type Compaction, storeCompaction, storeSnapshot } from "./compactions.ts";
import { type EarlyAnswer, storeEarlyAnswer } from "./early_answers.ts";
import { erase, type ForgetTarget, type ForgottenCounts } from "./erase.ts";
import { isForgottenLearning } from "./forgotten.ts";
import { allLearnings, type Learned, type Learning, learningWithId, storeLearning } from "./learnings.ts";
import { countTurns, messagesOf, outlineOf, type SessionOutline, startTimeOf, type StoredMessage } from "./messages.ts";
import { addSession, lastCompactedTurn, sessionIds, type SessionStatus, setStatus } from "./sessions.ts";
import { wasShown } from "./shown.ts";
import { TURN_PREFIX } from "./sources.ts";
import { storeEntries } from "./store_entries.ts";

/** All that can be asked of the memory or done to it. Its SQL is in this folder and in `lib/search/` only. */
export class MemoryStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Does all of `work` or none, while other writers wait. */
  transaction<T>(work: () => T): T {
    return this.#db.transaction(work);
  }

  // Sessions

  addSession(session: string, status: SessionStatus): void {
    addSession(this.#db, session, status);
  }

  setStatus(session: string, status: SessionStatus, at: number): void {
    setStatus(this.#db, session, status, at);
  }

  /** The latest first. */
  sessionIds(): string[] {
    return sessionIds(this.#db);
  }

  outlineOf(session: string, period?: Period): SessionOutline {
    return outlineOf(this.#db, session, period);
  }

  startTimeOf(session: string): number {
    return startTimeOf(this.#db, session);
  }

  // Messages

  messagesOf(session: string): StoredMessage[] {
    return messagesOf(this.#db, session);
  }

  countTurns(): number {
    return countTurns(this.#db);
  }

  storeEarlyAnswer(answer: EarlyAnswer): void {
    storeEarlyAnswer(this.#db, answer);
  }

  storeCompaction(compaction: Compaction, summary = ""): void {
    storeCompaction(this.#db, compaction, summary);
  }

  storeSnapshot(compaction: Compaction, text: string): void {
    storeSnapshot(this.#db, compaction, text);
  }

  wasShown(session: string, line: string): boolean {
    return wasShown(this.#db, session, line);
  }

  // Transcripts

  addBookmark(file: TranscriptFile): void {
    addBookmark(this.#db, file);
  }

  bookmarkOf(file: TranscriptFile): Bookmark | undefined {
    return bookmarkOf(this.#db, file);
  }

  hasBookmark(session: string): boolean {
    return hasBookmark(this.#db, session);
  }

  allBookmarks(): Bookmark[] {
    return allBookmarks(this.#db);
  }

  /**
   * Stores the entries that follow a bookmark and moves it to `next`, both or neither, so that a kill at any moment
   * loses and repeats nothing. Gives the turn that they end in.
   */
  storeEntries(
    bookmark: Bookmark,
    entries: TranscriptEntry[],
    next: Pick<Bookmark, "offset" | "ending">,
    now: number,
  ): number {
    return this.transaction(() => {
      const turn = storeEntries(this.#db, bookmark.session, entries, bookmark.turn, now);
      moveBookmark(this.#db, { ...bookmark, ...next, turn });
      return turn;
    });
  }

  // Learnings

  learn(learning: Omit<Learning, "id">): Learned {
    return storeLearning(this.#db, learning);
  }

  learningWithId(id: number): Learning | undefined {
    return learningWithId(this.#db, id);
  }

  /** The latest first. */
  allLearnings(): Learning[] {
    return allLearnings(this.#db);
  }

  // Finding

  queryTerms(query: string): QueryTerm[] {
    return queryTerms(this.#db, query);
  }

  /** Of the session that asks, only the turns are found that a compaction has taken out of its context. */
  findChunks(terms: QueryTerm[], askingSession = ""): Chunk[] {
    const spared = { prefix: TURN_PREFIX, upTo: lastCompactedTurn(this.#db, askingSession) };
    return findChunks(this.#db, terms, { exceptSession: askingSession, spared });
  }

  // Forgetting

  forget(target: ForgetTarget, now: number): ForgottenCounts {
    return erase(this.#db, target, now);
  }

  isForgottenLearning(text: string): boolean {
    return isForgottenLearning(this.#db, text);
  }
}
