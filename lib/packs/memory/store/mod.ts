// TODO
export type { Learning } from "./learnings.ts";
export { MEMORY } from "./memory_format.ts";
export { type Bookmark, type MemoryStore, probeMemory, readMemory, writeMemory } from "./memory_store.ts";
export { NO_TURN, type StoredMessage } from "./messages.ts";
export type { SessionStatus } from "./sessions.ts";
export { LEARNING_PREFIX, learningIdOf, learningName } from "./sources.ts";
