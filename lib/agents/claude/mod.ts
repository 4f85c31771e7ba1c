// TODO
export { claudeAdapter } from "./adapter.ts";
export { settingsFile } from "./folders.ts";
export { decodeReply, encodeEvent, handlersFor, type HeardReply } from "./play_client.ts";
export { claudeRegistrar } from "./registrar.ts";
export { claudeTranscript } from "./transcript.ts";
