// Whose a difference is. Pure.
import { splitPath } from "../vault/vault_path.ts";
import type { RecordedCall } from "./calls.ts";
import type { Author } from "./journal.ts";
import type { Difference } from "./version.ts";

/** A call that has just ended. */
export interface EndedCall {
  call: RecordedCall;
  /** When it began to run, which is after the user's permission. Absent if the client does not tell. */
  beganAt?: number;
  /** When a name was last added to a folder, or taken from it. */
  folderChangedAt(folder: string): number | undefined;
}

/** Whom a difference is put down to, and under which call it is filed. */
interface Attribution {
  author: Author;
  call?: RecordedCall;
}

/** `beganAt` is reckoned back from a hook's start, which may lag behind the end of the call by this much. */
const LAG_MS = 750;
/** A folder's time is weaker evidence than a file's, so it has to be plainly earlier. */
const LAG_FOR_FOLDERS_MS = 3000;

/** Judges a difference by the calls that may be writing, and by the one that has just ended, if one has. */
export function attribute(difference: Difference, running: RecordedCall[], ended?: EndedCall): Attribution {
  if (ended?.call.isEdit) return { author: authorAtEnd(difference, ended), call: ended.call };

  // What one session's calls do at the same time is its agent's either way.
  const others = running.filter((call) => call.session !== ended?.call.session);
  const editor = others.findLast((call) => call.isEdit && call.named.includes(difference.path));
  if (editor) return { author: "unsure", call: editor };
  if (ended) return { author: authorAtEnd(difference, ended), call: ended.call };

  // An open call may be running, or waiting for permission, or refused. If it ends, it is judged again.
  const command = running.findLast((call) => !call.isEdit);
  return command ? { author: "unsure", call: command } : { author: "outside" };
}

/** Whose a difference is that arose between the hooks before and after a call. */
export function authorAtEnd(difference: Difference, ended: EndedCall): Author {
  // A hook that starts very late makes a call's own writes look older than the call. A loss must not hide behind that.
  if (wasSavedWhileAsking(difference, ended)) return looksLikeTheCalls(difference, ended.call) ? "unsure" : "outside";
  if (wasRemovedWhileAsking(difference, ended)) return "unsure";
  return ended.call.openedAt === undefined || ended.call.isContested ? "unsure" : "agent";
}

/** Whether there was time between the hooks before a call and its run, in which the user may have been asked. */
export function hadToWait({ call, beganAt }: EndedCall): boolean {
  return call.openedAt !== undefined && beganAt !== undefined && call.openedAt < beganAt - LAG_MS;
}

/** A file that the call moved or copied keeps a time from before its hooks, so only one in between counts. */
function wasSavedWhileAsking({ after, movedFrom }: Difference, { call, beganAt }: EndedCall): boolean {
  if (call.isEdit || !after || after.type === "folder" || movedFrom !== undefined) return false;
  if (call.openedAt === undefined || beganAt === undefined) return false;
  return after.modifiedAt >= call.openedAt && after.modifiedAt < beganAt - LAG_MS;
}

function looksLikeTheCalls({ path, before, after }: Difference, call: RecordedCall): boolean {
  return call.named.includes(path) || (after?.size ?? 0) < (before?.size ?? 0) / 2;
}

/** A removal or a move leaves a time only on the folder. Had the call made it, that time would be within the call. */
function wasRemovedWhileAsking({ path, after, movedFrom }: Difference, ended: EndedCall): boolean {
  const { call, beganAt } = ended;
  if (call.isEdit || (after && movedFrom === undefined)) return false;
  if (call.openedAt === undefined || beganAt === undefined || beganAt - LAG_FOR_FOLDERS_MS < call.openedAt) {
    return false;
  }
  const changedAt = ended.folderChangedAt(splitPath(movedFrom ?? path).folder);
  return changedAt !== undefined && changedAt >= call.openedAt && changedAt < beganAt - LAG_FOR_FOLDERS_MS;
}
