// The facts that the history stores: turns, calls, looks, and what each look found. None of them says who made a change.
import type { Difference } from "./versions.ts";

/** A numbered entry of the history: a prompt with all that the agent did for it, changes from outside, or a job. */
export interface Turn {
  id: number;
  kind: "agent" | "outside" | JobKind;
  session: string;
  /**
   * What tells it from others of its kind. Of an agent's turn, the client's id. Of an undo or restore that has not ended,
   * the request as JSON. Of changes from outside, the number of the agent's turn in which they were found.
   */
  key: string;
  /** The start of the prompt, the operands of `mv`, the turns that an undo took back, or the time of a restore. */
  words: string;
  at: number;
  /** Its last difference that a closing line has counted. */
  summarized: number;
}

/** One comparison of the disk with what was last seen. Looks are numbered in their order, which no clock can upset. */
export interface Look {
  id: number;
  at: number;
  /** When the whole vault was last looked at before. What this look found has happened since then. */
  since: number;
  /** The id of the newest copy before it. A file with this or an older one holds what the vault has held before. */
  copies: number;
  /** The agent's turn whose hook has looked. */
  during?: number;
  /** The number of its changes from outside, once one was needed. */
  turn?: number;
}

/** A difference that a look has found. */
export interface Found extends Difference {
  id: number;
  look: Look;
  /** The job that had planned exactly this difference. */
  job?: Job;
}

/** What a command line shows of the way in which it writes. */
export type Trait =
  /** It leaves a process behind, as `tidy.py &` does. */
  | "detaches"
  /** It has Obsidian move a note, which may rewrite the links after the call has returned. */
  | "mendsLinks"
  /** It copies or unpacks, which can give a new file an old time. */
  | "keepsTimes"
  /** It runs `vault-hooks mv`. */
  | "ownMove";

/** What a call may write, as far as the call itself tells. */
export interface Reach {
  /** An edit writes only the files that it names. Anything else may write anywhere. */
  isEdit: boolean;
  /** The files that it plainly writes or removes: none of a folder, and none of a wildcard. */
  named: string[];
  /** Other files and folders that stand in its line, such as a script's arguments. */
  mentioned?: string[];
  traits?: Trait[];
}

/** A tool call that may have written. Most fields are stored as JSON, so none is ever renamed. */
export interface Call extends Reach {
  id: number;
  session: string;
  /** The client's id of it. */
  key: string;
  turn: number;
  /** Its place in the turn, from 1. */
  number: number;
  tool: string;
  fromSubagent: boolean;
  /** It spells out the text that it takes away. */
  namesOldText: boolean;

  /** Only looks after this one can have found its changes. */
  startLook: number;
  /** And none after this one. Absent while it may still write. */
  lastLook?: number;
  /** When the hooks before it ran, which is before the user is asked for permission. */
  openedAt: number;
  /** No hook before it was recorded, so it may have begun at any time after `startLook`. */
  wasUnannounced?: boolean;
  /** Absent for a call that is running, was refused, or was cut off. */
  end?: CallEnd;

  /** Of an edit: a fingerprint of its file's text at the start, and whether the user saved another before it ran. */
  textAtStart?: string;
  foundNewerText?: boolean;
  /** The hooks that have reported its start and its end. Only the first of them looks. */
  askedBefore: string[];
  askedAfter: string[];
  /** The checks have run on its changes up to this look. */
  checked: number;
}

/** How a call has returned. */
interface CallEnd {
  look: number;
  at: number;
  /** When it began to run, reckoned back from its duration. A hook that starts late makes this too late. */
  beganAt?: number;
  /** It is an edit that failed. */
  wroteNothing?: boolean;
  /** The client says that it goes on in the background. */
  inBackground?: boolean;
}

/** Who made a change: the agent, someone outside (the user, a sync), perhaps either, or an undo or restore. */
export type Author = "agent" | "outside" | "unsure" | "undo";

/** The commands of ours that write notes. */
export type JobKind = "undo" | "restore" | "move";

/** A run of such a command. It says beforehand what it will write, so its changes need no guess. */
export interface Job {
  id: number;
  turn: number;
  /** The agent's call, if that has run a `mv`. */
  call?: number;
  author: Author;
}

/** A call as people name it, such as `12.3`. */
export function nameOfCall(call: Call): string {
  return `${call.turn}.${call.number}`;
}

/** A client ends a command after ten minutes, and one in the background may run for hours. */
const LONGEST_CALL_MS = 10 * 60_000;
const LONGEST_BACKGROUND_MS = 6 * 3_600_000;
/** A hook may start this long after its call has ended. */
export const HOOK_LAG_MS = 750;

/** Whether a call that has not been seen to end would have ended by some time. */
export function isGivenUp({ openedAt, end }: Call, time: number): boolean {
  return time - (end?.at ?? openedAt) >= (end?.inBackground ? LONGEST_BACKGROUND_MS : LONGEST_CALL_MS);
}

/** Whether there was time between the hooks before a call and its run, in which the user may have been asked. */
export function hadToWait({ openedAt, wasUnannounced }: Call, beganAt: number | undefined): boolean {
  return !wasUnannounced && beganAt !== undefined && openedAt < beganAt - HOOK_LAG_MS;
}
