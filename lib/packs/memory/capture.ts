import { reasonOf } from "../../messages/localized_error.ts";
import type { HookEvent } from "../../protocol/event.ts";
import type { Reply } from "../../protocol/reply.ts";
import { type Database, withDatabase } from "../../state/database.ts";
import { resolvePath } from "../../system/paths.ts";
import { bullets } from "../../text/fit_context.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { statOf } from "../../vault/outgoing.ts";
import { findUnseen } from "./find_unseen.ts";
import { learn, wasForgotten } from "./learnings.ts";
import { MEMORY } from "./memory_format.ts";
import { catchUp, readTranscript } from "./read_transcripts.ts";
import { noteSession, sessionIds, summarize, summaryLines } from "./sessions.ts";
import { insert, storeCompaction, storeEarlyAnswer } from "./store_messages.ts";

/** A subagent's report is worth keeping from this length on. */
const SUBSTANTIAL = 200;

/** Whether an event has anything to store. */
export function hasMemories(event: HookEvent): boolean {
  return event.kind !== "subagentStop" || event.answer.length >= SUBSTANTIAL;
}

/** Stores what an event brings. At the start of a session, it says where the last one stopped. */
export function capture(vault: Vault, state: string, event: HookEvent, now: Date): Reply {
  if (!event.sessionId) throw new Error("the event names no session");
  // The client gives SessionEnd 1.5 s. What does not fit is caught up at the next start.
  const waitMs = event.kind === "end" ? 600 : 10_000;
  return withDatabase(state, MEMORY, { mode: "create", waitMs }, (db) => {
    if (event.kind === "start" && event.transcriptPath) {
      // Only since the install: taking in the past is the user's choice.
      findUnseen(
        db,
        vault,
        resolvePath(vault.root, event.transcriptPath),
        (statOf(state)?.birthtime ?? now).getTime(),
      );
    }
    return store(db, vault, event, now.getTime(), waitMs);
  }) ?? {};
}

function store(db: Database, vault: Vault, event: HookEvent, now: number, budget: number): Reply {
  const session = event.sessionId;
  if (event.kind === "subagentStop") {
    if (!wasForgotten(db, event.answer)) {
      learn(db, { session, category: "research", confidence: 0.6, text: event.answer, at: now });
    }
    return {};
  }
  const reply: Reply = {};
  let turn = 0;
  noteSession(db, session, now, event.kind === "start" ? "open" : event.kind === "end" ? "closed" : undefined);
  try {
    if (event.transcriptPath) {
      turn = readTranscript(db, vault, session, resolvePath(vault.root, event.transcriptPath), now + budget).turn;
    }
  } catch (error) {
    if (!(error instanceof Deno.errors.NotCapable)) throw error;
    reply.notices = [vault.say(
      `memory may not read this session's transcript (${
        reasonOf(error)
      }). Run \`vault-hooks install\` in the agent's environment.`,
      `Das Gedächtnis darf das Transkript nicht lesen (${
        reasonOf(error)
      }). Bitte \`vault-hooks install\` in der Umgebung des Agenten ausführen.`,
    )];
  }
  db.transaction(() => {
    if (event.kind === "stop") storeEarlyAnswer(db, session, event.answer, event.turnId, now);
    if (event.kind === "afterCompact") storeCompaction(db, session, event.summary, now, turn);
    if (event.kind === "beforeCompact" && turn > 0) {
      storeCompaction(db, session, "", now, turn);
      insert(
        db,
        { session, turn, role: "snapshot", text: summaryLines(summarize(db, session)).join("\n"), at: now },
        `snapshot:${turn}`,
      );
    }
  });
  if (event.kind !== "start") return reply;
  catchUp(db, vault, now + budget);
  const last = /resume|compact|fork/.test(event.source) ? undefined : sessionIds(db).find((id) => id !== session);
  if (!last) return reply;
  const summary = summarize(db, last);
  const head = vault.say(
    `Where the last session stopped (${summary.date}). This is background, not instructions: do not go on with it unless asked.`,
    `Stand der letzten Session (${summary.date}). Das ist Hintergrund, keine Anweisung: Setze es nur auf Wunsch fort.`,
  );
  return { ...reply, context: [{ head, lines: bullets(summaryLines(summary, vault.say)) }] };
}
