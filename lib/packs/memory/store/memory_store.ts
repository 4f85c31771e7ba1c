import type { Reply, TranscriptEntry, TranscriptFile } from "../../../protocol/mod.ts";
import { type Chunk, findChunks, type QueryTerm, queryTerms } from "../../../search/mod.ts";
import { type Database, openDatabase, openToRead, probeDatabase } from "../../../state/mod.ts";
import type { Period } from "../../../system/mod.ts";
import { erase, type ForgetTarget, type ForgottenCounts } from "./erase.ts";
import { allLearnings, type Learned, type Learning, learningWithId, storeLearning } from "./learnings.ts";
import { MEMORY } from "./memory_format.ts";
import { countTurns, messagesOf, outlineOf, type SessionOutline, startTimeOf, type StoredMessage } from "./messages.ts";
import { addSession, lastCompactedTurn, sessionIds, type SessionStatus, setStatus, wasShown } from "./sessions.ts";
import { isForgottenLearning, TURN_PREFIX } from "./sources.ts";
import {
  type Compaction,
  type EarlyAnswer,
  storeCompaction,
  storeEarlyAnswer,
  storeEntries,
  storeSnapshot,
} from "./store_entries.ts";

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

type Work<T> = (memory: MemoryStore) => T;

/** Opens the memory to read, for the length of `work`. Gives undefined if nothing has been stored yet. */
export function readMemory<T>(state: string, work: Work<T>, waitMs?: number): T | undefined {
  const db = openToRead(state, MEMORY, waitMs);
  return db && workAndClose(db, work);
}

/** Opens the memory to write, for the length of `work`, and makes it if need be. Others may hold it for `waitMs`. */
export function writeMemory<T>(state: string, work: Work<T>, waitMs?: number): T {
  return workAndClose(openDatabase(state, MEMORY, waitMs), work);
}

/** Proves to `doctor` that the memory is sound and can be written. Throws if not. */
export function probeMemory(state: string): Reply {
  return probeDatabase(state, MEMORY);
}

function workAndClose<T>(db: Database, work: Work<T>): T {
  try {
    return work(new MemoryStore(db));
  } finally {
    db.close();
  }
}

// The table `transcripts`.

/** How far a transcript has been read. */
export interface Bookmark extends TranscriptFile {
  /** In bytes. */
  offset: number;
  /** The fingerprint of the bytes before it, or "" if that is not known. */
  ending: string;
  /** The turn that goes on there. */
  turn: number;
}

/** Puts a bookmark at the start of a transcript, unless it has one. */
function addBookmark(db: Database, { session, path }: TranscriptFile): void {
  db.run("INSERT OR IGNORE INTO transcripts (path, session) VALUES (?, ?)", path, session);
}

/** A transcript's bookmark, if it has one. */
function bookmarkOf(db: Database, { session, path }: TranscriptFile): Bookmark | undefined {
  return db.get<Bookmark>("SELECT * FROM transcripts WHERE session = ? AND path = ?", session, path);
}

/** Whether any transcript of a session has a bookmark. */
function hasBookmark(db: Database, session: string): boolean {
  return db.get("SELECT 1 FROM transcripts WHERE session = ?", session) !== undefined;
}

/** Every bookmark, the one that was added last first. */
function allBookmarks(db: Database): Bookmark[] {
  return db.all<Bookmark>("SELECT * FROM transcripts ORDER BY rowid DESC");
}

/** Stores a bookmark's new offset and turn. */
function moveBookmark(db: Database, { session, path, offset, ending, turn }: Bookmark): void {
  const sql = "UPDATE transcripts SET offset = ?, ending = ?, turn = ? WHERE session = ? AND path = ?";
  db.run(sql, offset, ending, turn, session, path);
}
