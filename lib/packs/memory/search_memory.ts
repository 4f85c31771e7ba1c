import { LocalizedError } from "../../messages/mod.ts";
import { excerpt, type QueryTerm, scoreChunks, type ScoredChunk, sumOf, weightOf } from "../../search/mod.ts";
import { localDate } from "../../system/mod.ts";
import { isChore, wordsOf } from "../../text/mod.ts";
import { namedTime, type TimeTest, withoutRecentTime } from "./named_time.ts";
import { type Learning, LEARNING_PREFIX, learningIdOf, type MemoryStore } from "./store/mod.ts";

/** The best passage of a session, or a learning. */
export interface Hit {
  session: string;
  date: string;
  text: string;
  /** The learning's name, if the passage is one. */
  learning?: string;
}

/** Options of {@link searchMemory}. */
interface SearchOptions {
  limit: number;
  now: Date;
  /** The session that asks, which needs no reminder of what is in its context. */
  except?: string;
  /** Nobody asked for this search, so a hit has to be plainly relevant. */
  strict?: boolean;
}

/** A session's best passage, with the score of the whole session. */
interface RankedSession {
  best: ScoredChunk;
  score: number;
}

/** What the other passages of a session add to its best one. */
const SESSION_SHARE = 1.5;
/** The share of the top score that a session gets for being of the time that the query names. */
const DATE_BOOST = 0.75;

/** The sessions and learnings that fit a query, the best first, with one hit each. */
export function searchMemory(memory: MemoryStore, query: string, options: SearchOptions): Hit[] {
  const terms = memory.queryTerms(options.strict ? withoutRecentTime(query) : query);
  const scored = scoreChunks(memory.findChunks(terms, options.except), terms);
  const isOwnAffair = isAboutOwnAffairs(query);
  const passages = options.strict ? scored.filter(({ found }) => isPlainlyRelevant(found, terms, isOwnAffair)) : scored;

  const bySession = Map.groupBy(passages, (passage) => passage.chunk.session);
  const sessions = [...bySession.values()].map(rankSession);
  const isThen = namedTime(query, options.now);
  if (isThen) boostByTime(sessions, isThen);

  sessions.sort((a, b) => b.score - a.score || b.best.chunk.at - a.best.chunk.at);
  return sessions.slice(0, options.limit).map((session) => hitOf(session.best));
}

/** A session may speak of a query's words in different turns, so each term also counts where it scores best. */
function rankSession(passages: ScoredChunk[]): RankedSession {
  let best = passages[0];
  for (const passage of passages) {
    if (passage.score > best.score) best = passage;
  }
  const bestOfEachTerm = best.termScores.map((_, term) => Math.max(0, ...passages.map((one) => one.termScores[term])));
  return { best, score: best.score + SESSION_SHARE * sumOf(bestOfEachTerm) };
}

function boostByTime(sessions: RankedSession[], isThen: TimeTest): void {
  const topScore = Math.max(...sessions.map((session) => session.score));
  for (const session of sessions) {
    if (isThen(session.best.chunk.at)) session.score += DATE_BOOST * topScore;
  }
}

function hitOf({ chunk, found }: ScoredChunk): Hit {
  return {
    session: chunk.session,
    date: localDate(new Date(chunk.at)),
    text: excerpt(chunk.text, found),
    learning: chunk.source.startsWith(LEARNING_PREFIX) ? chunk.source : undefined,
  };
}

// Whether a passage is worth giving to an agent that has not asked for it.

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
function isPlainlyRelevant(found: QueryTerm[], terms: QueryTerm[], isOwnAffair: boolean): boolean {
  const bar = isOwnAffair ? FOR_OWN_AFFAIRS : FOR_OTHER_PROMPTS;
  if (found.length < bar.terms || found.every((term) => isChore(term.word))) return false;
  const lengthFactor = Math.max(1, terms.length / LONG_PROMPT) ** 0.5;
  return weightOf(found) >= bar.cover * weightOf(terms.slice(0, RAREST_TERMS)) * lengthFactor;
}

const QUESTION_WORDS = new Set(
  [
    "who whom whose what when where why which how remind",
    "wer wen wem wessen was wann wo wohin woher wofür womit warum wieso weshalb wie welche welcher welches welchen welchem",
    "кто что когда где куда почему зачем как какой какая какое какие сколько",
  ].join(" ").split(" "),
);

/** The user, or what is theirs. */
const OWN =
  /\b(?:my|our|we|i|mein\w{0,2}|unser\w{0,2}|wir|ich|uns)\b|(?:^| )(?:я|мы|мо[йяеи]|наш[аеи]?|меня|нас)(?= |$)/;

/** "How do I…" and "What should we…" ask for advice, though they name the user. */
const ADVICE =
  /\b(?:how (?:do|can) (?:i|we)|(?:can|could|should|shall|would) (?:i|we|you)|(?:kann|können|soll\w*) (?:ich|wir)|kannst du)\b/;

/** One thing that both know of, as in "Who is the plumber?". */
const ASKS_FOR_THE = /^(?:who|when|where|wer|wann|wo|wie) (?:\S+ ){1,2}(?:the|der|die|das|den) /;

const MAX_WORDS = 16;

/** Whether a prompt is a short question about the user's own affairs or past decisions. It goes by the words alone. */
export function isAboutOwnAffairs(prompt: string): boolean {
  const words = wordsOf(prompt);
  const isQuestion = prompt.trimEnd().endsWith("?") || QUESTION_WORDS.has(words[0]);
  if (!isQuestion || words.length > MAX_WORDS) return false;

  const sentence = words.join(" ");
  return (OWN.test(sentence) || ASKS_FOR_THE.test(sentence)) && !ADVICE.test(sentence);
}

/** The start of an id names a session from this length on. Fewer digits name a learning. */
const LEAST_ID_START = 6;

/** The learning of that name or number, or the session whose id is or starts so. Throws if there is not just one. */
export function lookUpMemory(memory: MemoryStore, name: string): string | Learning {
  const sessions = memory.sessionIds();
  if (sessions.includes(name)) return name;

  const isShort = name.length < LEAST_ID_START;
  const learningId = learningIdOf(isShort ? LEARNING_PREFIX + name : name);
  const learning = learningId === undefined ? undefined : memory.learningWithId(learningId);
  if (learning) return learning;

  const fitting = isShort ? [] : sessions.filter((id) => id.startsWith(name));
  if (fitting.length > 1) throw new LocalizedError((messages) => messages.memory.ambiguousName(name));
  if (fitting.length === 0) throw new LocalizedError((messages) => messages.memory.unknownName(name));
  return fitting[0];
}
