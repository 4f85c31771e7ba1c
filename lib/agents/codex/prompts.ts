import { type Prompt, promptKind } from "../../text/prompt_kind.ts";

/** The extension for editors puts the open files and the selection first. */
const EDITOR_CONTEXT = /^# Context from my IDE setup:[^]*\n## My request for Codex:/;
/** `$name` calls a skill, as `/name` does in other agents. */
const SKILL_CALL = /^\$[a-z][\w:.-]*(?:\s|$)/;

/** A prompt of Codex as it was typed, with what it is. */
export function decodeCodexPrompt(sent: string): Prompt {
  const text = sent.replace(EDITOR_CONTEXT, "").trim();
  return { text, kind: SKILL_CALL.test(text) ? "command" : promptKind(text) };
}
