import { excerpt } from "../../search/excerpt.ts";
import { scoreChunks, type ScoredChunk, sumOf } from "../../search/score_chunks.ts";
import { localDate } from "../../system/local_date.ts";
import { isAboutOwnAffairs } from "./is_about_own_affairs.ts";
import { isPlainlyRelevant } from "./is_plainly_relevant.ts";
import { namedTime, type TimeTest, withoutRecentTime } from "./named_time.ts";
import type { MemoryStore } from "./store/memory_store.ts";
import { LEARNING_PREFIX } from "./store/sources.ts";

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
