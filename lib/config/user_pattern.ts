// The regular expressions of the config. One that backtracks without end must not hang a hook: the client would kill
// the hook, and let the call run.
import { LocalizedError } from "../messages/mod.ts";
import { withTimeLimit } from "../system/mod.ts";

/** Patterns look at no more than this. */
const MAX_TEXT = 100_000;
const TIME_LIMIT_MS = 1000;
/** So many steps of backtracking take a fraction of a second. */
const HARMLESS_STEPS = 1e8;

const REPETITION = /[*+{]/g;
const REPEATED_GROUP = /\)[*+{]/;
const ESCAPED_CHARACTER = /\\./gs;
/** After an opening parenthesis, as in `(?:`, a question mark makes nothing optional. */
const OPTIONAL = /(?<!\()\?/g;
const PARENTHESIS = /[()]/;

/** Whether a pattern is found in a text, in any letter case and Unicode form. Throws if that takes too long. */
export function testPattern(pattern: string, text: string): boolean {
  const subject = text.slice(0, MAX_TEXT).normalize();
  return inTime(pattern, subject, () => new RegExp(pattern.normalize(), "im").test(subject));
}

/** A text with a blank in place of each match. Throws if that takes too long. */
export function withoutMatches(pattern: string, text: string): string {
  const subject = text.normalize();
  return inTime(pattern, subject, () => subject.replace(new RegExp(pattern.normalize(), "gi"), " "));
}

function inTime<T>(pattern: string, subject: string, match: () => T): T {
  if (worstCaseSteps(pattern, subject) <= HARMLESS_STEPS) return match();
  const ended = withTimeLimit(TIME_LIMIT_MS, match);
  if (!ended) throw new LocalizedError((messages) => messages.config.slowPattern(pattern));
  return ended.result;
}

/** A match may start anywhere, and each repetition may end anywhere. A repeated group can take exponential time. */
function worstCaseSteps(pattern: string, subject: string): number {
  if (REPEATED_GROUP.test(pattern)) return Infinity;
  const repetitions = pattern.match(REPETITION)?.length ?? 0;
  const positions = subject.length + 1;
  return positions ** (repetitions + 1) * choicesIn(pattern);
}

/** At most so many ways lead through a pattern's `?` and `|`. A flat list of words has only one for each word. */
function choicesIn(pattern: string): number {
  const syntax = pattern.replace(ESCAPED_CHARACTER, "_");
  let choices = 2 ** (syntax.match(OPTIONAL)?.length ?? 0);
  for (const stretch of syntax.split(PARENTHESIS)) choices *= stretch.split("|").length;
  return choices;
}
