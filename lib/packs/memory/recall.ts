import { testPattern, withoutMatches } from "../../config/user_pattern.ts";
import type { Messages } from "../../messages/en.ts";
import type { EventOf } from "../../protocol/event.ts";
import type { Reply } from "../../protocol/reply.ts";
import type { Section } from "../../text/fit_context.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { type Hit, searchMemory } from "./search_memory.ts";
import { readMemory } from "./store/open_memory.ts";

/** Phrases by which people ask for the past. */
const TRIGGERS = [
  "what do we know about|(?:have|did) we (?:already|ever|talked|discussed|decided?)|do you remember",
  "ha(?:b|tt)en wir (?:schon|bereits)|was wissen wir (?:über|zu)|erinnerst du dich|weißt du noch",
  "что мы знаем об?|мы уже обсуждали|помнишь",
];

const MAX_HITS = 5;
/** The user's prompt waits as long as recall does. */
const WAIT_MS = 1000;

/** The memories that fit a prompt, if any plainly do. Throws if one of the user's triggers takes too long. */
export function recall(vault: Vault, state: string, event: EventOf<"prompt">, now: Date): Reply {
  const settings = vault.config.memory;
  if (settings.recall === "off") return {};

  const prompt = event.prompt.text;
  const triggers = [...TRIGGERS, ...settings.triggers];
  const isAsked = triggers.some((trigger) => testPattern(trigger, prompt));
  if (settings.recall === "triggers" && !isAsked) return {};

  const query = isAsked ? withoutMatches(triggers.join("|"), prompt) : prompt;
  const session = event.sessionId;
  const hits = readMemory(state, (memory) => {
    const found = searchMemory(memory, query, { limit: MAX_HITS, now, except: session, strict: !isAsked });
    return isAsked ? found : found.filter((hit) => !memory.wasShown(session, lineOf(hit)));
  }, WAIT_MS);
  return { context: describeHits(hits ?? [], vault.messages) };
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
