import { testPattern, withoutMatches } from "../../config/mod.ts";
import { type Messages, reasonOf } from "../../messages/mod.ts";
import { defineHook, type EventOf, type Reply, stateFolder } from "../../protocol/mod.ts";
import type { Period } from "../../system/mod.ts";
import { contentWords, languageOf, type Section, wordsOf } from "../../text/mod.ts";
import type { Vault } from "../../vault/mod.ts";
import { recentPeriodIn, withoutRecentTime } from "./named_time.ts";
import { type Hit, isAboutOwnAffairs, searchMemory } from "./search_memory.ts";
import { type MemoryStore, readMemory } from "./store/mod.ts";
import { summarize } from "./summarize.ts";

export const recallHook = defineHook({
  name: "memory_recall",
  concerns: ({ prompt }) => prompt.kind === "request" || prompt.kind === "command",
  handle: ({ event, vault, options, now }) => recall(vault, stateFolder(options), event, now),
});

/** What the triggers make of a prompt. */
interface TriggerResult {
  isAsked: boolean;
  /** The prompt without its trigger phrases. */
  query: string;
  notices: string[];
}

/** Phrases by which people ask for the past. */
const TRIGGERS = [
  "what do we know about|(?:have|did) we (?:already|ever|talked|discussed|decided?)|do you remember",
  "ha(?:b|tt)en wir (?:schon|bereits)|was wissen wir (?:über|zu)|erinnerst du dich|weißt du noch",
  "что мы знаем об?|мы уже обсуждали|помнишь",
];

const MAX_HITS = 5;
/** The user's prompt waits as long as recall does. */
const WAIT_MS = 1000;

/** The memories that fit a prompt, if any plainly do. */
function recall(vault: Vault, state: string, event: EventOf<"prompt">, now: Date): Reply {
  const settings = vault.config.memory;
  if (settings.recall === "off") return {};

  const { isAsked, query, notices } = tryTriggers(vault, event.prompt.text);
  if (settings.recall === "triggers" && !isAsked) return { notices };

  const session = event.sessionId;
  const period = periodAskedAbout(event.prompt.text, now);
  const hits = readMemory(state, (memory) => {
    const found = period
      ? sessionsIn(memory, period, session)
      : searchMemory(memory, query, { limit: MAX_HITS, now, except: session, strict: !isAsked });
    return isAsked ? found : found.filter((hit) => !memory.wasShown(session, lineOf(hit)));
  }, WAIT_MS);
  return { context: describeHits(hits ?? [], vault.messages), notices };
}

/** A trigger that takes too long fails alone, and is named. */
function tryTriggers({ config, messages }: Vault, prompt: string): TriggerResult {
  const result: TriggerResult = { isAsked: false, query: prompt, notices: [] };
  for (const trigger of [...TRIGGERS, ...config.memory.triggers]) {
    try {
      if (!testPattern(trigger, prompt)) continue;
      result.isAsked = true;
      result.query = withoutMatches(trigger, result.query);
    } catch (error) {
      result.notices.push(messages.memory.triggerSkipped(reasonOf(error, messages)));
    }
  }
  return result;
}

/** Hits as the agent gets them. A forked session repeats its parent, so equal ones are shown once. */
export function describeHits(hits: Hit[], messages: Messages): Section[] {
  if (hits.length === 0) return [];
  return [{ head: messages.memory.recalled, lines: [...new Set(hits.map(lineOf))] }];
}

/** The fingerprints of such lines are stored, so one in another form would be shown again. */
function lineOf({ date, text }: Hit): string {
  return `- ${date}: ${text}`;
}

// "What did we do yesterday?" has a time and no subject, so no search can answer it. It gets that time's sessions.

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
function periodAskedAbout(prompt: string, now: Date): Period | undefined {
  const period = recentPeriodIn(prompt, now);
  if (!period || !isAboutOwnAffairs(prompt)) return undefined;
  const words = wordsOf(withoutRecentTime(prompt));
  const hasSubject = contentWords(words, languageOf(words)).some((word) => !WORDS_OF_DOING.has(word));
  return hasSubject ? undefined : period;
}

/** The latest sessions that had a turn in a period, each with its first prompt and last answer of that time. */
function sessionsIn(memory: MemoryStore, period: Period, ownSession: string): Hit[] {
  const hits: Hit[] = [];
  for (const session of memory.sessionIds().slice(0, RECENT_SESSIONS)) {
    if (session === ownSession) continue;
    const { turns, date, asked, outcome } = summarize(memory, session, period);
    if (turns > 0) hits.push({ session, date, text: `${asked} … ${outcome}` });
    if (hits.length === MAX_SESSIONS) break;
  }
  return hits;
}
