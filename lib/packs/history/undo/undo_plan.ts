import type { Entry } from "../../../changes/journal.ts";
import type { Difference, NotKept } from "../../../changes/version.ts";

/** Why a path is left as it is. */
export type LeftReason =
  | { kind: "changedSince" | "goneSince" | "occupied" | "irreversible" | "unsure" | "unsafe" | "blocked" }
  | { kind: "notKept"; why: NotKept }
  | { kind: "failed"; error: unknown };

/** A path that an undo leaves. `entry` is the one that it could not take back, if there is such a one. */
export interface LeftPath {
  path: string;
  reason: LeftReason;
  entry?: Entry;
}

/** What an undo is going to do. */
export interface UndoPlan {
  /** From what is on disk to what shall be. They become the entries of the undo's own turn. */
  steps: Difference[];
  /** The paths at which newer text is kept around the reversal. */
  merged: Set<string>;
  /** The entries that the steps take back. */
  reversed: Entry[];
  left: LeftPath[];
}
