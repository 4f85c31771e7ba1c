// Limits on reading a line. A hook has to answer in time, so the reader gives up on a line that is too complex.
import { LocalizedError } from "../messages/mod.ts";

const LIMITS = {
  /** Levels of nesting: blocks, substitutions, wrappers and inner shells. */
  depth: 60,
  commands: 20_000,
  /** Text that is parsed or made by expansion. It counts again at each level of nesting. */
  characters: 2_000_000,
  /** Paths that are changed. */
  paths: 2000,
};

type Limit = keyof typeof LIMITS;

/** The running totals of a line, for every limit but depth. */
export type Usage = Record<Exclude<Limit, "depth">, number>;

/** Thrown for a line that is past a limit. `maximum` is the most that the limit allows. */
export class TooComplex extends LocalizedError {
  constructor(readonly limit: Limit, readonly maximum: number) {
    super((messages) => messages.shell[limit](maximum));
  }
}

/** Runs `work` one level of nesting deeper. */
export function nested<T>(reader: { depth: number }, work: () => T): T {
  reader.depth++;
  if (reader.depth > LIMITS.depth) throw new TooComplex("depth", LIMITS.depth);

  const result = work();
  reader.depth--;
  return result;
}

/** Adds to what a line has used, and throws if that is too much. */
export function countUsage(usage: Usage, limit: keyof Usage, amount: number): void {
  usage[limit] += amount;
  if (usage[limit] > LIMITS[limit]) throw new TooComplex(limit, LIMITS[limit]);
}
