// TODO
export { ADAPTERS, decodeAnyPrompt, projectVariables, skillFoldersOf } from "./adapters.ts";
export { decodeReply, encodeEvent, handlersFor, type HeardReply, settingsFile } from "./claude/mod.ts";
export { handlersIn } from "./common/mod.ts";
export { REGISTRARS } from "./registrars.ts";
export {
  entriesOf,
  findTranscript,
  holdsSession,
  isOfSubagent,
  projectOfMixedTranscript,
  sessionOfTranscript,
  TRANSCRIPT_FORMATS,
  transcriptFormatOf,
} from "./transcripts.ts";
