// The tags that Claude Code and editors put into prompts and summaries.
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

const CLIENT_CONTEXT = elementsNamed(["system-reminder", "user-prompt-submit-hook"]);

/** The open note, the selection and the like, as VS Code and the Obsidian plugin Claudian add them to a prompt. */
const EDITOR_CONTEXT = elementsNamed([
  String.raw`ide_\w+`,
  "linked_content",
  "current_note",
  "context_files",
  "editor_(?:selection|cursor)",
  "(?:canvas|browser)_selection",
]);

/** A prompt as the user typed it, with what it is. */
export function decodePrompt(sent: string): Prompt {
  const text = sent.replace(EDITOR_CONTEXT, "").trim();
  return { text, kind: MACHINE_TAGS.some((tag) => text.startsWith(tag)) ? "machine" : promptKind(text) };
}

/** A message of a transcript without the context that the client has put into it. */
export function withoutClientContext(text: string): string {
  return text.replace(CLIENT_CONTEXT, "").trim();
}

/** A compaction's summary without the reasoning that the model puts before it. */
export function plainSummary(text: string): string {
  return text.replace(/<analysis>[^]*?<\/analysis>/g, "").replace(/<\/?summary>/g, "");
}

/** `<name a="b">…</name>` or `<name a="b" />`. A tag that follows a backtick is only being talked about. */
function elementsNamed(names: string[]): RegExp {
  const opening = String.raw`<(${names.join("|")})(?:\s+[\w-]+="[^"\n]*")*\s*`;
  // It stops at the next opening, so that many unclosed tags do not each search to the end.
  const content = String.raw`(?:(?!<\1[\s>])[^])*?`;
  return new RegExp(`(?<!\`)${opening}(?:/>|>${content}</\\1>)`, "g");
}
