// Whose a difference is. Pure.
import type { RecordedCall } from "./calls.ts";
import type { Author } from "./journal.ts";
import type { Difference } from "./version.ts";

/** A call that has just ended. */
export interface EndedCall {
  call: RecordedCall;
  /** When it began to run, which is after the user's permission. Absent if the client does not tell. */
  beganAt?: number;
}

/** Whom a difference is put down to, and under which call it is filed. */
interface Attribution {
  author: Author;
  call?: RecordedCall;
}

/** `beganAt` is reckoned back from a hook's start, which may lag behind the end of the call by this much. */
const LAG_MS = 750;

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
  if (wasSavedWhileAsking(difference, ended)) return "outside";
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
