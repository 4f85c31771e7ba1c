// TODO
export { codexAdapter } from "./adapter.ts";
export { codexRegistrar } from "./registrar.ts";
export { codexTranscript } from "./transcript.ts";
