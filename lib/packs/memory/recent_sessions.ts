// "What did we do yesterday?" has a time and no subject, so no search can answer it. It gets that time's sessions.
import type { Period } from "../../system/local_date.ts";
import { contentWords, languageOf } from "../../text/stop_words.ts";
import { wordsOf } from "../../text/words.ts";
import { isAboutOwnAffairs } from "./is_about_own_affairs.ts";
import { recentPeriodIn, withoutRecentTime } from "./named_time.ts";
import type { Hit } from "./search_memory.ts";
import type { MemoryStore } from "./store/memory_store.ts";
import { summarize } from "./summarize.ts";

/** The words of such a question beside its stop words. Any other is a subject. */
const WORDS_OF_DOING = new Set(
  [
    "get got done work worked working talk talked discuss discussed decide decided change changed finish finished",
    "leave left stop stopped actually exactly morning afternoon evening night remind remember",
    "gemacht getan gearbeitet besprochen gesprochen geredet entschieden geändert erledigt geschafft aufgehört",
    "stehen geblieben stehengeblieben woran worüber eigentlich genau nochmal früh morgen nachmittag abend weißt",
    "делали делал делала сделали сделал сделала работали обсуждали решили занимались остановились утром вечером",
  ].join(" ").split(" "),
);

const MAX_SESSIONS = 3;
/** The latest so many are looked at. */
const RECENT_SESSIONS = 100;

/** The period that a prompt names, if all it asks is what was done then. */
export function periodAskedAbout(prompt: string, now: Date): Period | undefined {
  const period = recentPeriodIn(prompt, now);
  if (!period || !isAboutOwnAffairs(prompt)) return undefined;
  const words = wordsOf(withoutRecentTime(prompt));
  const hasSubject = contentWords(words, languageOf(words)).some((word) => !WORDS_OF_DOING.has(word));
  return hasSubject ? undefined : period;
}

/** The latest sessions that had a turn in a period, each with its first prompt and last answer of that time. */
export function sessionsIn(memory: MemoryStore, period: Period, ownSession: string): Hit[] {
  const hits: Hit[] = [];
  for (const session of memory.sessionIds().slice(0, RECENT_SESSIONS)) {
    if (session === ownSession) continue;
    const { turns, date, asked, outcome } = summarize(memory, session, period);
    if (turns > 0) hits.push({ session, date, text: `${asked} … ${outcome}` });
    if (hits.length === MAX_SESSIONS) break;
  }
  return hits;
}
