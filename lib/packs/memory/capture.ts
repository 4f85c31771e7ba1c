import type { Messages } from "../../messages/en.ts";
import { LocalizedError } from "../../messages/localized_error.ts";
import type { EventOf, HookEvent } from "../../protocol/event.ts";
import type { Reply } from "../../protocol/reply.ts";
import type { TranscriptFormat } from "../../protocol/transcript.ts";
import type { Unreadable } from "../../system/look.ts";
import { resolvePath } from "../../system/paths.ts";
import { bullets, type Section } from "../../text/fit_context.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { catchUp } from "./catch_up.ts";
import { findUnseen } from "./find_unseen.ts";
import type { Intake } from "./read_transcript.ts";
import type { MemoryStore } from "./store/memory_store.ts";
import { writeMemory } from "./store/open_memory.ts";
import { storeEvent } from "./store_event.ts";
import { summarize, summaryLines } from "./summarize.ts";
import { passedOverNotices, unreadableNotices } from "./unreadable_notices.ts";

/** An event, with the place and time at which it is stored. */
interface CaptureCall {
  event: HookEvent;
  vault: Vault;
  state: string;
  now: Date;
  /** That of the agent, whose other transcripts are looked through at the start of a session. */
  format?: TranscriptFormat;
}

/** A subagent's report is worth keeping from this length on. */
const SUBSTANTIAL_REPORT = 200;
const REPORT_CONFIDENCE = 0.6;

/** How long to wait for other writers, and to read transcripts. What does not fit is caught up at the next start. */
const BUDGET_MS = 10_000;
/** A client gives the end of a session as little as 1.5 s. */
const BUDGET_AT_END_MS = 600;

/** Whether an event has anything to store. */
export function hasMemories(event: HookEvent): boolean {
  return event.kind !== "subagentStop" || event.answer.length >= SUBSTANTIAL_REPORT;
}

/** Stores what an event brings. At a start, it catches up on the other sessions and says where the last stopped. */
export function capture(call: CaptureCall): Reply {
  const { event, vault } = call;
  if (!event.sessionId) throw new LocalizedError((messages) => messages.memory.noSession);

  const budgetMs = event.kind === "end" ? BUDGET_AT_END_MS : BUDGET_MS;
  const deadline = Date.now() + budgetMs;
  return writeMemory(call.state, (memory) => {
    const intake = { memory, vault, now: call.now.getTime(), deadline };
    if (event.kind === "start") return captureStart(intake, event, call);
    if (event.kind === "subagentStop") return learnReport(intake, event);

    const own = storeEvent(intake, event);
    const unreadable = unreadableNotices({ own: own?.unreadable }, vault.messages);
    return { notices: [...unreadable, ...passedOverNotices(own ? [own] : [], vault.messages)] };
  }, budgetMs);
}

function learnReport({ memory, now }: Intake, { sessionId, answer }: EventOf<"subagentStop">): Reply {
  if (memory.isForgottenLearning(answer)) return {};
  memory.learn({ session: sessionId, category: "research", confidence: REPORT_CONFIDENCE, text: answer, at: now });
  return {};
}

function captureStart(intake: Intake, event: EventOf<"start">, call: CaptureCall): Reply {
  const { messages } = call.vault;
  const unseen = bookmarkUnseen(intake, call);
  const own = storeEvent(intake, event);
  const caughtUp = catchUp(intake);
  const unreadable = [...unseen, ...caughtUp.flatMap((reading) => reading.unreadable ?? [])];

  // After a compaction it is the same session that goes on, and the user has been told.
  const earlier = event.source === "compact" ? [] : unreadable;
  const notices = [
    ...unreadableNotices({ own: own?.unreadable, earlier }, messages),
    ...passedOverNotices(own ? [own, ...caughtUp] : caughtUp, messages),
  ];

  const startsEmpty = event.source === "startup" || event.source === "clear";
  return { notices, context: startsEmpty ? whereLastStopped(intake.memory, event.sessionId, messages) : [] };
}

function bookmarkUnseen(intake: Intake, { event, vault, state, format }: CaptureCall): Unreadable[] {
  if (!format || !event.transcriptPath) return [];
  // Only since the install: taking in the past is the user's choice.
  const since = Deno.statSync(state).birthtime?.getTime() ?? intake.now;
  const ownTranscript = resolvePath(vault.root, event.transcriptPath);
  return findUnseen(intake, { format, ownTranscript, since });
}

function whereLastStopped(memory: MemoryStore, ownSession: string, messages: Messages): Section[] {
  const last = memory.sessionIds().find((id) => id !== ownSession);
  if (!last) return [];
  const summary = summarize(memory, last);
  return [{ head: messages.memory.lastSession(summary.date), lines: bullets(summaryLines(summary, messages)) }];
}
