import type { Messages } from "../../messages/en.ts";
import { type Unreadable, whyUnreadable } from "../../system/look.ts";
import { nativePath } from "../../system/native_path.ts";
import { pathBelow } from "../../system/paths.ts";
import { isOutsideGrant } from "./catch_up.ts";
import type { TranscriptReading } from "./read_transcript.ts";

/** What a capture could not read. */
interface UnreadableTranscripts {
  /** The transcript of the session itself. */
  own?: Unreadable;
  /** Files and folders of other sessions. */
  earlier?: Unreadable[];
}

const MAX_NAMED = 5;

/** What the user is told of transcripts that could not be read. */
export function unreadableNotices({ own, earlier = [] }: UnreadableTranscripts, messages: Messages): string[] {
  const words = messages.memory;
  const notices = own ? [ownNotice(own, messages)] : [];

  // The catch-up meets the session's own transcript again, and the search for others starts in a folder above it.
  const others = earlier.filter(({ path }) => !own || pathBelow(path, own.path) === undefined);
  for (const { path, error } of others.slice(0, MAX_NAMED)) {
    notices.push(words.earlierUnreadable(nativePath(path), whyUnreadable(error, messages)));
  }
  if (others.length > MAX_NAMED) notices.push(words.moreUnreadable(others.length - MAX_NAMED));
  return notices;
}

/** One notice for all lines that were passed over, if any were. The bookmarks are past them, so it comes only once. */
export function passedOverNotices(readings: TranscriptReading[], messages: Messages): string[] {
  const affected = readings.filter((reading) => reading.damaged > 0);
  if (affected.length === 0) return [];

  const count = affected.reduce((sum, reading) => sum + reading.damaged, 0);
  const paths = affected.slice(0, MAX_NAMED).map((reading) => nativePath(reading.path));
  if (affected.length > MAX_NAMED) paths.push("…");
  return [messages.memory.linesPassedOver(count, paths)];
}

function ownNotice({ path, error }: Unreadable, messages: Messages): string {
  if (isOutsideGrant(error)) return messages.memory.ownOutsideGrant(nativePath(path));
  return messages.memory.ownUnreadable(nativePath(path), whyUnreadable(error, messages));
}
