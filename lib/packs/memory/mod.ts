// TODO
export { capture, hasMemories } from "./capture.ts";
export { exportNotes, sessionText } from "./export_notes.ts";
export { importTranscript, transcriptsAt, whyPassedOver } from "./import_transcripts.ts";
export { recallHook } from "./recall.ts";
export { lookUpMemory, searchMemory } from "./search_memory.ts";
export {
  type Learning,
  learningName,
  MEMORY,
  type MemoryStore,
  probeMemory,
  readMemory,
  writeMemory,
} from "./store/mod.ts";
export { type SessionSummary, summarize } from "./summarize.ts";
