import type { RowStamp, TranscriptEntry, TranscriptFormat } from "../../protocol/transcript.ts";
import { asFields, asText, type Fields } from "../../system/json_fields.ts";
import { contentBlocks, spokenText } from "../common/message_content.ts";
import { decodePrompt, plainSummary, withoutClientContext } from "./decode_text.ts";
import { fileArgument } from "./decode_tool_call.ts";
import { claudeFolder } from "./folders.ts";
import { TOOL_NAMES } from "./names.ts";
import { claudeLayout } from "./transcript_layout.ts";
import { wordsInResults } from "./words_in_results.ts";

/** Claude Code's transcripts. */
export const claudeTranscript: TranscriptFormat = {
  folder: () => `${claudeFolder()}/projects`,
  entriesOf: entriesOfRow,
  sessionOfRow: (row) => asText(row.sessionId),
  workingFolderOfRow: (row) => asText(row.cwd),
  layout: claudeLayout,
};

/** Commands of the client itself, which start no turn. */
const CLIENT_COMMANDS = ["/compact", "/clear", "/exit", "/quit", "/resume", "/model", "/login"];
/** The model of answers that the client writes itself. */
const SYNTHETIC_MODEL = "<synthetic>";

function entriesOfRow(row: Fields, position: number): TranscriptEntry[] {
  // A subagent's rows; a skill's text or a stop hook's feedback; an error of the model's service.
  if (row.isSidechain || row.isMeta || row.isApiErrorMessage) return [];
  const stamp = {
    key: asText(row.uuid) || asText(row.id) || `@${position}`,
    at: Date.parse(asText(row.timestamp)) || 0,
  };

  const attachment = asFields(row.attachment);
  if (attachment.type === "hook_additional_context") {
    return [{ ...stamp, kind: "injected", text: [attachment.content].flat().map(asText).join("\n") }];
  }
  // A prompt that was typed while the agent worked.
  if (attachment.type === "queued_command") return userEntries(row, attachment.prompt, stamp);

  // Other rows have a message too, and repeat the prompts, so it is the row's type that counts.
  const message = asFields(row.message);
  if (row.type === "user") return userEntries(row, message.content, stamp);
  if (row.type === "assistant") return assistantEntries(message, stamp);
  return [];
}

function assistantEntries(message: Fields, stamp: RowStamp): TranscriptEntry[] {
  const entries: TranscriptEntry[] = [];
  const text = spokenText(message.content);
  if (text && message.model !== SYNTHETIC_MODEL) entries.push({ ...stamp, kind: "answer", text });

  const edits = contentBlocks(message.content).filter((block) => TOOL_NAMES.edit.includes(asText(block.name)));
  for (const [index, edit] of edits.entries()) {
    const key = asText(edit.id) || `${stamp.key}/${index}`;
    entries.push({ ...stamp, kind: "file", key, text: fileArgument(asFields(edit.input)) });
  }
  return entries;
}

function userEntries(row: Fields, content: unknown, stamp: RowStamp): TranscriptEntry[] {
  if (row.isCompactSummary) return [{ ...stamp, kind: "compaction", text: plainSummary(spokenText(content)) }];

  const prompt = (text: string): TranscriptEntry => ({ ...stamp, kind: "prompt", text, turnId: asText(row.promptId) });
  const typed = typedText(withoutClientContext(spokenText(content)));
  const results = contentBlocks(content).filter((block) => block.type === "tool_result");
  const follows = typed && row.type === "user" ? asText(row.parentUuid) : "";
  if (results.length === 0) return typed === undefined ? [] : [{ ...prompt(typed), follows }];

  const entries = results.filter((result) => result.is_error).map((result): TranscriptEntry => (
    { ...stamp, kind: "failed", key: asText(result.tool_use_id), text: "" }
  ));
  // What the user says in the middle of a turn is often a correction.
  const words = [...wordsInResults(row, results).map(withoutClientContext), typed].filter(Boolean).join("\n");
  return words ? [...entries, prompt(words)] : entries;
}

/** What the user typed: "" for a turn of the client's own, and undefined for a row that starts no turn. */
function typedText(said: string): string | undefined {
  const { text, kind } = decodePrompt(said);
  if (!text || text.startsWith("<local-command-") || text.startsWith("[Request interrupted")) return undefined;
  if (!text.startsWith("<command-")) return kind === "machine" ? "" : text;

  const command = textInTag(text, "command-name");
  return CLIENT_COMMANDS.includes(command) ? undefined : `${command} ${textInTag(text, "command-args")}`.trim();
}

function textInTag(text: string, tag: string): string {
  const [, afterOpening = ""] = text.split(`<${tag}>`, 2);
  return afterOpening.split(`</${tag}>`, 1)[0];
}
