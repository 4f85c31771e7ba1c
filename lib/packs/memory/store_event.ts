import { en } from "../../messages/en.ts";
import type { HookEvent } from "../../protocol/event.ts";
import { resolvePath } from "../../system/paths.ts";
import { type Intake, readTranscript, type TranscriptReading } from "./read_transcript.ts";
import { NO_TURN } from "./store/messages.ts";
import { summarize, summaryLines } from "./summarize.ts";

/**
 * Stores what is new in a session's transcript, and then what the event itself tells. Gives what came of reading
 * the transcript, if the event names one.
 */
export function storeEvent(intake: Intake, event: HookEvent): TranscriptReading | undefined {
  const { memory, vault, now } = intake;
  const session = event.sessionId;
  memory.addSession(session, "open");
  if (event.kind === "start") memory.setStatus(session, "open", now);
  if (event.kind === "end") memory.setStatus(session, "closed", now);

  const path = event.transcriptPath && resolvePath(vault.root, event.transcriptPath);
  const reading = path ? readTranscript(intake, { session, path }) : undefined;
  memory.transaction(() => storeDetails(intake, event, reading?.turn ?? NO_TURN));
  return reading;
}

function storeDetails({ memory, now }: Intake, event: HookEvent, turn: number): void {
  const session = event.sessionId;
  const compaction = { session, turn, at: now };

  if (event.kind === "stop") {
    memory.storeEarlyAnswer({ session, turnId: event.turnId, text: event.answer, at: now });
  } else if (event.kind === "afterCompact") {
    memory.storeCompaction(compaction, event.summary);
  } else if (event.kind === "beforeCompact" && turn !== NO_TURN) {
    memory.storeCompaction(compaction);
    // What is stored does not depend on the vault's language.
    memory.storeSnapshot(compaction, summaryLines(summarize(memory, session), en).join("\n"));
  }
}
