// The tables of jobs: what each plans to write, and which differences it takes back.
import type { Database } from "../../state/mod.ts";
import type { Job, JobKind } from "../facts.ts";
import type { Difference } from "../versions.ts";
import { columnsOf, differenceOfRow, type DifferenceRow } from "./journal.ts";

/** A job that is under way, or was killed. */
export interface OpenJob extends Pick<Job, "id" | "turn"> {
  kind: JobKind;
}

/** That a job takes back a difference, by what it writes at a path. */
export interface Reversal {
  difference: number;
  path: string;
}

/** The jobs. */
export class Jobs {
  constructor(private readonly db: Database) {}

  /** Stores a job's plan. From now on, a look that finds one of its steps on the disk knows whose that is. */
  begin(kind: JobKind, { turn, call, author }: Omit<Job, "id">, steps: Difference[], reversals: Reversal[]): OpenJob {
    const id = this.db.run("INSERT INTO jobs VALUES (NULL, ?, ?, ?, ?)", turn, call ?? null, author, kind);
    for (const step of steps) this.db.run("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", id, ...columnsOf(step));
    for (const { difference, path } of reversals) {
      this.db.run("INSERT INTO reversals VALUES (?, ?, ?)", difference, id, path);
    }
    return { id, turn, kind };
  }

  /** Ends a job. At the paths that it has left, it has taken nothing back. */
  end(id: number, left: string[] = []): void {
    this.db.transaction(() => {
      const sql = "DELETE FROM reversals WHERE job = ? AND path IN (SELECT value FROM json_each(?))";
      if (left.length > 0) this.db.run(sql, id, JSON.stringify(left));
      this.db.run("DELETE FROM steps WHERE job = ?", id);
      this.db.run("UPDATE turns SET key = '' WHERE kind != 'agent' AND id = (SELECT turn FROM jobs WHERE id = ?)", id);
      this.db.run("UPDATE jobs SET kind = NULL WHERE id = ?", id);
    });
  }

  open(): OpenJob[] {
    return this.db.all<OpenJob>("SELECT id, turn, kind FROM jobs WHERE kind IS NOT NULL ORDER BY id");
  }

  steps(id: number): Difference[] {
    return this.db.all<DifferenceRow>("SELECT * FROM steps WHERE job = ? ORDER BY rowid", id).map(differenceOfRow);
  }

  /** The jobs that have taken a difference back and have ended. */
  reversalsOf(difference: number): { job: number; path: string }[] {
    const sql = "SELECT job, path FROM reversals JOIN jobs ON id = job WHERE difference = ? AND kind IS NULL";
    return this.db.all(sql, difference);
  }
}
