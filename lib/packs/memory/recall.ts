import { testPattern, withoutMatches } from "../../config/user_pattern.ts";
import type { Messages } from "../../messages/en.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import type { EventOf } from "../../protocol/event.ts";
import type { Reply } from "../../protocol/reply.ts";
import type { Section } from "../../text/fit_context.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { periodAskedAbout, sessionsIn } from "./recent_sessions.ts";
import { type Hit, searchMemory } from "./search_memory.ts";
import { readMemory } from "./store/open_memory.ts";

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
export function recall(vault: Vault, state: string, event: EventOf<"prompt">, now: Date): Reply {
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
