import { answerOf } from "./machine.ts";

/** Runs an installed hook with a capped heap. A parser that is not linear would also never end on hostile input. */
export async function runWithCappedHeap({ pc, root }, name, event) {
  const words = pc.commandOf(root, name).map((word) => word.replace(/^--v8-flags=/, "$&--max-old-space-size=400,"));
  return answerOf(await pc.run(words[0], words.slice(1), { stdin: JSON.stringify(event) }));
}
