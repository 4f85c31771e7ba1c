// How the memory's texts are stored: the text is cleaned, and the search index knows it by a "source" like `turn-12`.
import { redact } from "../../../text/mod.ts";

export const TURN_PREFIX = "turn-";
export const LEARNING_PREFIX = "learning-";

/** The source of a turn's prompt, answers and files. */
export function turnSource(turn: number): string {
  return `${TURN_PREFIX}${turn}`;
}

/** The source of a compaction's summary. */
export function compactionSource(messageId: number): string {
  return `compaction-${messageId}`;
}

/** The source of a learning, which is also the name by which users know it. */
export function learningName(id: number): string {
  return `${LEARNING_PREFIX}${id}`;
}

/** The id in a name like `learning-7`, or undefined for any other name. */
export function learningIdOf(name: string): number | undefined {
  const digits = name.slice(LEARNING_PREFIX.length);
  return name.startsWith(LEARNING_PREFIX) && /^\d+$/.test(digits) ? Number(digits) : undefined;
}

const MAX_TEXT = 1_000_000;

/** Prepares a text for storing: removes secrets and private parts, and limits the length. */
export function storable(text: string): string {
  const clean = redact(text).replaceAll("\0", "").trim();
  return clean.length > MAX_TEXT ? `${clean.slice(0, MAX_TEXT)} […]` : clean;
}
