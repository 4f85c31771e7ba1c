// Runs the regular expressions of the config under a time limit. A pattern that backtracks endlessly must not hang a
// hook, because the client would kill the hook and let the call run.
import { LocalizedError } from "../messages/mod.ts";
import { withTimeLimit } from "../system/mod.ts";

/** `testPattern` searches only this many characters. */
const MAX_TEXT = 100_000;
const TIME_LIMIT_MS = 1000;
/** This many steps of backtracking take a fraction of a second, so no time limit is needed. */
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

/** Replaces each match with a blank. Throws if that takes too long. */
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

/**
 * An upper bound: a match may start anywhere, and each repetition may end anywhere. A repeated group is exponential.
 */
function worstCaseSteps(pattern: string, subject: string): number {
  if (REPEATED_GROUP.test(pattern)) return Infinity;
  const repetitions = pattern.match(REPETITION)?.length ?? 0;
  const positions = subject.length + 1;
  return positions ** (repetitions + 1) * choicesIn(pattern);
}

/** An upper bound on the paths through a pattern's `?` and `|`. A flat list such as `a|b|c` has one path a word. */
function choicesIn(pattern: string): number {
  const syntax = pattern.replace(ESCAPED_CHARACTER, "_");
  let choices = 2 ** (syntax.match(OPTIONAL)?.length ?? 0);
  for (const stretch of syntax.split(PARENTHESIS)) choices *= stretch.split("|").length;
  return choices;
}
