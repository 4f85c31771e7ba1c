import type { Database } from "../state/database.ts";
import type { Difference } from "./version.ts";

/** Who made a change: the agent, someone outside (the user, a sync), perhaps either, or the `undo` command. */
export type Author = "agent" | "outside" | "unsure" | "undo";

/** A difference in the journal. */
export interface Entry extends Difference {
  id: number;
  turn: number;
  call?: number;
  author: Author;
  /** The turn of the undo that last took it back. That undo may have been taken back in turn. */
  undoneBy?: number;
}

interface EntryRow {
  id: number;
  turn: number;
  call: number | null;
  author: Author;
  path: string;
  before: string | null;
  after: string | null;
  moved_from: string | null;
  undone_by: number | null;
}

/** The journal's entries. Lists are in the order in which things happened. */
export class Journal {
  constructor(private readonly db: Database) {}

  add(entry: Omit<Entry, "id" | "undoneBy">): void {
    const { turn, call, author, path, before, after, movedFrom } = entry;
    const needsNoTelling = author === "outside" || author === "undo";
    this.db.run(
      "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
      turn,
      call ?? null,
      author,
      path,
      before ? JSON.stringify(before) : null,
      after ? JSON.stringify(after) : null,
      movedFrom ?? null,
      Number(needsNoTelling),
    );
  }

  all(): Entry[] {
    return this.#select("true");
  }

  ofTurn(turn: number): Entry[] {
    return this.#select("turn = ?", turn);
  }

  ofCall(call: number): Entry[] {
    return this.#select("call = ?", call);
  }

  ofPathInTurn(turn: number, path: string): Entry[] {
    return this.#select("turn = ? AND path = ?", turn, path);
  }

  /** The entries of a session's ended calls that the alarm and the checks have not seen. They get them only once. */
  takeUntold(session: string): Entry[] {
    const untold = `NOT told AND EXISTS (
      SELECT 1 FROM calls WHERE calls.id = entries.call AND session = ? AND state != 'open')`;
    const rows = this.db.all<EntryRow>(
      `UPDATE entries INDEXED BY entries_untold SET told = 1 WHERE ${untold} RETURNING *`,
      session,
    );
    return rows.map(entryOfRow).filter((entry) => entry.author !== "outside").sort((a, b) => a.id - b.id);
  }

  /** What a session's commands in the background may have changed, after some entry. */
  ofBackground(session: string, afterEntry: number): Entry[] {
    const calls = "SELECT id FROM calls WHERE session = ? AND data ->> 'wentToBackground'";
    return this.#select(`id > ? AND author = 'unsure' AND call IN (${calls})`, afterEntry, session);
  }

  /** The removals from outside, after some entry. */
  removalsFromOutside(afterEntry: number): Entry[] {
    return this.#select("id > ? AND author = 'outside' AND after IS NULL", afterEntry);
  }

  /** The latest turn in which an author has changed something. */
  latestTurnBy(author: Author): number | undefined {
    return this.db.get<Entry>("SELECT turn FROM entries WHERE author = ? ORDER BY id DESC", author)?.turn;
  }

  /** Whether an entry has been taken back, by an undo that still stands. */
  isUndone(entry: Entry): boolean {
    if (entry.undoneBy === undefined) return false;
    return !this.ofPathInTurn(entry.undoneBy, entry.path).some((reversal) => this.isUndone(reversal));
  }

  setAuthor(id: number, author: Author): void {
    this.db.run("UPDATE entries SET author = ? WHERE id = ?", author, id);
  }

  setUndoneBy(id: number, undo: number): void {
    this.db.run("UPDATE entries SET undone_by = ? WHERE id = ?", undo, id);
  }

  /** Notes that an undo did not do at some paths what it had planned. */
  dropFromUndo(undo: number, paths: string[]): void {
    const atPaths = "path IN (SELECT value FROM json_each(?2))";
    this.db.run(`DELETE FROM entries WHERE turn = ?1 AND ${atPaths}`, undo, JSON.stringify(paths));
    this.db.run(`UPDATE entries SET undone_by = NULL WHERE undone_by = ?1 AND ${atPaths}`, undo, JSON.stringify(paths));
  }

  remove(id: number): void {
    this.db.run("DELETE FROM entries WHERE id = ?", id);
  }

  #select(condition: string, ...values: (string | number)[]): Entry[] {
    return this.db.all<EntryRow>(`SELECT * FROM entries WHERE ${condition} ORDER BY id`, ...values).map(entryOfRow);
  }
}

function entryOfRow(row: EntryRow): Entry {
  return {
    id: row.id,
    turn: row.turn,
    call: row.call ?? undefined,
    author: row.author,
    path: row.path,
    before: row.before === null ? undefined : JSON.parse(row.before),
    after: row.after === null ? undefined : JSON.parse(row.after),
    movedFrom: row.moved_from ?? undefined,
    undoneBy: row.undone_by ?? undefined,
  };
}
