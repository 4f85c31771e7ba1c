import { localDate } from "../../system/local_date.ts";
import { isAboutOwnAffairs } from "./is_about_own_affairs.ts";
import { namedTime, withoutRecentTime } from "./named_time.ts";
import type { Hit } from "./search_memory.ts";
import type { MemoryStore } from "./store/memory_store.ts";
import { summarize } from "./summarize.ts";

const MAX_SESSIONS = 3;
/** The latest so many are looked at. */
const RECENT_SESSIONS = 100;

/** For a question such as "What did we do yesterday?", which has a time and no subject: the sessions of that time. */
export function sessionsAskedAbout(memory: MemoryStore, prompt: string, ownSession: string, now: Date): Hit[] {
  const rest = withoutRecentTime(prompt);
  const isThen = rest === prompt ? undefined : namedTime(prompt, now);
  // One word may be left: the verb.
  if (!isThen || !isAboutOwnAffairs(prompt) || memory.queryTerms(rest).length > 1) return [];

  // For the ranking, "yesterday" reaches up to now.
  const isThenAndOver = (at: number) => isThen(at) && localDate(new Date(at)) !== localDate(now);
  return memory.sessionIds().slice(0, RECENT_SESSIONS)
    .filter((id) => id !== ownSession && isThenAndOver(memory.outlineOf(id).firstPrompt?.at ?? 0))
    .slice(0, MAX_SESSIONS)
    .map((id) => {
      const { date, asked, outcome } = summarize(memory, id);
      return { session: id, date, text: `${asked} … ${outcome}` };
    });
}
