import { LocalizedError } from "../../messages/localized_error.ts";
import type { Learning } from "./store/learnings.ts";
import type { MemoryStore } from "./store/memory_store.ts";
import { LEARNING_PREFIX, learningIdOf } from "./store/sources.ts";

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
