import type { Database } from "../state/database.ts";

/** A tool call that may have written. All but its first five fields are stored as JSON, so none is ever renamed. */
export interface RecordedCall {
  id: number;
  session: string;
  key: string;
  /** A call that is refused or cut off never ends. It is `abandoned` once its turn is over. */
  state: "open" | "background" | "done" | "abandoned";
  turn: number;
  /** Its place in the turn, from 1. */
  number: number;
  tool: string;
  isEdit: boolean;
  fromSubagent: boolean;
  /** When the hooks before it ran. Absent if they did not, or failed. */
  openedAt?: number;
  /** The files that it plainly names. An edit writes no others. */
  named: string[];
  /** It spells out the text that it takes away. */
  namesOldText: boolean;
  /** Of an edit of one file: a fingerprint of the text at the start, to notice a save while the user was asked. */
  textAtStart?: string;
  /** It went on in the background after it had returned. */
  wentToBackground?: boolean;
  /** A command of another session ran at the same time. */
  isContested: boolean;
  /** The hooks that have asked about its start and about its end. Only the first of them scans. */
  askedBefore: string[];
  askedAfter: string[];
}

type CallRow = Pick<RecordedCall, "id" | "session" | "key" | "state" | "turn"> & { data: string };

/** The journal's calls. */
export class Calls {
  constructor(private readonly db: Database) {}

  get(id: number): RecordedCall | undefined {
    return this.#select("id = ?", id)[0];
  }

  latestWithKey(session: string, key: string): RecordedCall | undefined {
    return this.#select("session = ? AND key = ?", session, key).at(-1);
  }

  ofTurn(turn: number): RecordedCall[] {
    return this.#select("turn = ?", turn);
  }

  /** The calls of all sessions that may be writing, the oldest first. */
  running(): RecordedCall[] {
    return this.#select("state IN ('open', 'background')");
  }

  add(call: Omit<RecordedCall, "id" | "number">): RecordedCall {
    const earlier = this.db.get<{ count: number }>("SELECT count(*) AS count FROM calls WHERE turn = ?", call.turn);
    const { session, key, state, turn, ...rest } = call;
    const number = (earlier?.count ?? 0) + 1;
    const data = JSON.stringify({ ...rest, number });
    const id = this.db.run("INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?)", session, key, state, turn, data);
    return { ...call, id, number };
  }

  save(call: RecordedCall): void {
    const { id, session: _session, key: _key, state, turn: _turn, ...rest } = call;
    this.db.run("UPDATE calls SET state = ?, data = ? WHERE id = ?", state, JSON.stringify(rest), id);
  }

  /** Takes paths out of what the calls name. */
  forgetPaths(isForgotten: (path: string) => boolean): void {
    for (const call of this.#select("true").filter(({ named }) => named.some(isForgotten))) {
      this.save({ ...call, named: call.named.filter((path) => !isForgotten(path)), textAtStart: undefined });
    }
  }

  #select(condition: string, ...values: (string | number)[]): RecordedCall[] {
    const rows = this.db.all<CallRow>(`SELECT * FROM calls WHERE ${condition} ORDER BY id`, ...values);
    return rows.map(({ data, ...columns }) => ({ ...JSON.parse(data), ...columns }));
  }
}
