import type { HookEvent } from "../protocol/event.ts";
import type { Database } from "../state/database.ts";

/** A prompt and all that the agent did for it; or an undo, or a `mv` by hand; or changes that a command found from outside. */
export interface Turn {
  id: number;
  kind: "agent" | "outside" | "undo" | "move";
  session: string;
  /** The start of the prompt, the operands of `mv`, or the turns that an undo took back. */
  words: string;
  at: number;
  /** Its last entry that a summary has counted. */
  summarized: number;
  /** Of an undo that is under way: what was asked for, as JSON. */
  unfinished: string | null;
}

/** The journal's turns. */
export class Turns {
  constructor(private readonly db: Database) {}

  get(id: number): Turn | undefined {
    return this.db.get<Turn>("SELECT * FROM turns WHERE id = ?", id);
  }

  /** The turn with the client's own id. */
  withKey(key: string): Turn | undefined {
    return this.db.get<Turn>("SELECT * FROM turns WHERE key = ? AND key != '' ORDER BY id DESC", key);
  }

  /** The turns in which anything changed, the newest first. */
  withEntries(): Turn[] {
    return this.db.all<Turn>("SELECT * FROM turns WHERE id IN (SELECT turn FROM entries) ORDER BY id DESC");
  }

  add(kind: Turn["kind"], at: number, { session = "", key = "" } = {}): number {
    return this.db.run(
      "INSERT INTO turns (kind, session, key, words, at) VALUES (?, ?, ?, '', ?)",
      kind,
      session,
      key,
      at,
    );
  }

  /** The turn that an event belongs to. If the client names none, that is the one of the session's latest prompt. */
  ofEvent(event: HookEvent, now: number): number {
    const { sessionId: session, turnId: key } = event;
    const beginsUnnamed = event.kind === "prompt" && key === "";
    const sql = "SELECT id FROM turns WHERE kind = 'agent' AND session = ?1 AND (key = ?2 OR ?2 = '') ORDER BY id DESC";
    const known = beginsUnnamed ? undefined : this.db.get<Turn>(sql, session, key);
    return known?.id ?? this.add("agent", now, { session, key });
  }

  setWords(id: number, words: string): void {
    this.db.run("UPDATE turns SET words = ? WHERE id = ?", words, id);
  }

  setSummarized(id: number, entry: number): void {
    this.db.run("UPDATE turns SET summarized = ? WHERE id = ?", entry, id);
  }

  setUnfinished(id: number, request: string | null): void {
    this.db.run("UPDATE turns SET unfinished = ? WHERE id = ?", request, id);
  }

  unfinishedUndo(): Turn | undefined {
    return this.db.get<Turn>("SELECT * FROM turns WHERE session = '' AND unfinished IS NOT NULL");
  }

  /** The undos that a session has to hear of, once: all that came after it began, and any that nobody has heard of. */
  takeUntoldUndos(session: string): Turn[] {
    const undos = this.db.all<Turn>(
      `SELECT * FROM turns WHERE session = '' AND kind = 'undo' AND unfinished IS NULL
         AND ?1 NOT IN (SELECT value FROM json_each(told))
         AND (told = '[]' OR id > (SELECT min(id) FROM turns WHERE session = ?1))`,
      session,
    );
    for (const { id } of undos) {
      this.db.run("UPDATE turns SET told = json_insert(told, '$[#]', ?) WHERE id = ?", session, id);
    }
    return undos;
  }

  /** The turns from before a time, but for an undo that is under way. */
  idsBefore(time: number): number[] {
    return this.db.all<Turn>("SELECT id FROM turns WHERE at < ? AND unfinished IS NULL", time).map((turn) => turn.id);
  }

  /** Removes a turn with its calls and entries. */
  remove(id: number): void {
    this.db.run("DELETE FROM entries WHERE turn = ?", id);
    this.db.run("DELETE FROM calls WHERE turn = ?", id);
    this.db.run("DELETE FROM turns WHERE id = ?", id);
  }
}
