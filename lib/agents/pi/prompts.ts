import { type Prompt, promptKind } from "../../text/prompt_kind.ts";

/** The extension wakes Pi with a user message. This start tells it from what the user typed. */
export const WAKE_PREFIX = "[vault-hooks]";

/** Pi puts a skill's whole text in place of the command that names it. */
const EXPANDED_SKILL = /^<skill name="([^"]+)"[^]*<\/skill>\s*/;

/** A prompt of Pi as it was typed, with what it is. */
export function decodePiPrompt(expanded: string): Prompt {
  const text = expanded.replace(EXPANDED_SKILL, "/$1 ");
  return { text, kind: text.trimStart().startsWith(WAKE_PREFIX) ? "machine" : promptKind(text) };
}
