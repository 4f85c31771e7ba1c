// TODO
export { piAdapter } from "./adapter.ts";
export { piRegistrar } from "./registrar.ts";
export { piTranscript } from "./transcript.ts";
