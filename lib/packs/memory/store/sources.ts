// The names under which the index holds memory's texts: a prefix and the id of a row.

/** How the source of a turn starts. */
export const TURN_PREFIX = "turn-";
/** How the source of a learning starts. */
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

/** The id in a learning's name, or undefined if it is the name of something else. */
export function learningIdOf(name: string): number | undefined {
  const digits = name.slice(LEARNING_PREFIX.length);
  return name.startsWith(LEARNING_PREFIX) && /^\d+$/.test(digits) ? Number(digits) : undefined;
}
