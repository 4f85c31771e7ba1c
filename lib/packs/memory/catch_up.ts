import { look } from "../../system/look.ts";
import { type Intake, readTranscript, type TranscriptReading } from "./read_transcript.ts";
import type { Bookmark } from "./store/bookmarks.ts";

/** Reads on in every known transcript that has grown: a session that was killed had no stop and no end. */
export function catchUp(intake: Intake): TranscriptReading[] {
  return intake.memory.allBookmarks().filter(mayHaveGrown).map((bookmark) => readTranscript(intake, bookmark));
}

/** Whether the sandbox has refused a path. */
export function isOutsideGrant(error: unknown): boolean {
  return error instanceof Deno.errors.NotCapable;
}

/** There may be thousands of transcripts, so most must be ruled out by their size alone. */
function mayHaveGrown({ path, offset }: Bookmark): boolean {
  const info = look(() => Deno.statSync(path));
  if (info.kind === "absent") return false;
  // An import may name a file anywhere. One that is not even spelled within the grant is not the hook's to follow.
  if (info.kind === "unreadable") return !isOutsideGrant(info.error);
  return !info.value.isFile || info.value.size > offset;
}
