// The prompt pack adds context to a prompt: the standing rules, the skills that fit, and hints.
// Start with prompt_context.ts, the hook. It gets the hints from hints.ts and the skills from lib/instructions/.
export { promptHook } from "./prompt_context.ts";
