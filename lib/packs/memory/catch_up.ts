import { look, type Unreadable } from "../../system/look.ts";
import { type Intake, readTranscript } from "./read_transcript.ts";
import type { Bookmark } from "./store/bookmarks.ts";

/**
 * Reads on in every known transcript that has grown: a session that was killed had no stop and no end. Gives the ones
 * that could not be read.
 */
export function catchUp(intake: Intake): Unreadable[] {
  const unreadable: Unreadable[] = [];
  for (const bookmark of intake.memory.allBookmarks()) {
    if (!mayHaveGrown(bookmark)) continue;
    const reading = readTranscript(intake, bookmark);
    if (reading.unreadable) unreadable.push(reading.unreadable);
  }
  return unreadable;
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
