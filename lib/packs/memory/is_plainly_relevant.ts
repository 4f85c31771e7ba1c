// Whether a passage is worth giving to an agent that has not asked for it.
import { type QueryTerm, weightOf } from "../../search/query_terms.ts";
import { isChore } from "../../text/common_words.ts";

/** What a passage must have of a prompt: so many terms, and this share of the weight of its rarest ones. */
interface Bar {
  terms: number;
  cover: number;
}

/** A stored answer often shares only one word with such a question. */
const FOR_OWN_AFFAIRS: Bar = { terms: 1, cover: 0.3 };
const FOR_OTHER_PROMPTS: Bar = { terms: 2, cover: 0.65 };

const RAREST_TERMS = 8;
/** A prompt with more terms shares some with any passage by chance, so it needs more cover. */
const LONG_PROMPT = 16;

/** `found` are those of a prompt's `terms` that the passage has. */
export function isPlainlyRelevant(found: QueryTerm[], terms: QueryTerm[], isOwnAffair: boolean): boolean {
  const bar = isOwnAffair ? FOR_OWN_AFFAIRS : FOR_OTHER_PROMPTS;
  if (found.length < bar.terms || found.every((term) => isChore(term.word))) return false;
  const lengthFactor = Math.max(1, terms.length / LONG_PROMPT) ** 0.5;
  return weightOf(found) >= bar.cover * weightOf(terms.slice(0, RAREST_TERMS)) * lengthFactor;
}
