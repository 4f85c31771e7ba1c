// The tags that Claude Code puts into prompts and summaries.
import { type Prompt, promptKind } from "../../text/prompt_kind.ts";

/** The client's own turns, such as a wake-up or a background agent's report, are prompts that start with such a tag. */
const MACHINE_TAGS = [
  "<task-notification",
  "<system-reminder",
  "<local-command-",
  "<bash-input",
  "<bash-stdout",
  "<teammate-message",
];

/** A prompt with what it is. */
export function decodePrompt(text: string): Prompt {
  const start = text.trimStart();
  return { text, kind: MACHINE_TAGS.some((tag) => start.startsWith(tag)) ? "machine" : promptKind(text) };
}

/** A compaction's summary without the reasoning that the model puts before it. */
export function plainSummary(text: string): string {
  return text.replace(/<analysis>[^]*?<\/analysis>/g, "").replace(/<\/?summary>/g, "");
}
