// Reads Codex's transcripts. Codex keeps the sessions of all projects together, in
// `sessions/YEAR/MONTH/DAY/rollout-TIME-ID.jsonl`.
import type { RowStamp, TranscriptEntry, TranscriptFormat } from "../../protocol/mod.ts";
import { asFields, asFieldsList, asText, basename, exists, type Fields } from "../../system/mod.ts";
import { walk } from "../../vault/mod.ts";
import { decodeCodexPrompt } from "./adapter.ts";
import { codexFolder } from "./names.ts";

export const codexTranscript: TranscriptFormat = {
  folder: () => `${codexFolder()}/sessions`,
  entriesOf: entriesOfRow,
  sessionOfRow: (row) => asText(sessionMeta(row).id),
  workingFolderOfRow: (row) => asText(sessionMeta(row).cwd),
  isRowOfSubagent: (row) => "subagent" in asFields(sessionMeta(row).source),
  layout: { sessionOfPath, findSession, mixesProjects: true },
};

const FILE_NAME = /^rollout-.+-([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\.jsonl$/i;
/** The client puts a paragraph of its own before a summary. */
const SUMMARY_PREFACE = /^Another language model started to solve this problem.*\n/;

function sessionMeta(row: Fields): Fields {
  return row.type === "session_meta" ? asFields(row.payload) : {};
}

function entriesOfRow(row: Fields, position: number): TranscriptEntry[] {
  const payload = asFields(row.payload);
  const item = asFields(payload.item);
  const stamp = { key: asText(item.id) || `@${position}`, at: Date.parse(asText(row.timestamp)) || 0 };
  switch (row.type) {
    case "event_msg":
      return payload.type === "item_completed" ? itemEntries(item, stamp, asText(payload.turn_id)) : [];
    case "compacted":
      return [{ ...stamp, kind: "compaction", text: asText(payload.message).replace(SUMMARY_PREFACE, "") }];
    case "response_item":
      // Rows of other roles repeat the completed items, and mix the client's own text into the user's.
      return payload.role === "developer" ? [{ ...stamp, kind: "injected", text: textOf(payload) }] : [];
    default:
      return [];
  }
}

function itemEntries(item: Fields, stamp: RowStamp, turnId: string): TranscriptEntry[] {
  if (item.type === "FileChange") return item.status === "completed" ? fileEntries(item, stamp) : [];
  const text = textOf(item);
  if (!text) return [];
  if (item.type === "UserMessage") return [{ ...stamp, kind: "prompt", text: decodeCodexPrompt(text).text, turnId }];
  return item.type === "AgentMessage" ? [{ ...stamp, kind: "answer", text }] : [];
}

function fileEntries(item: Fields, stamp: RowStamp): TranscriptEntry[] {
  return Object.entries(asFields(item.changes)).map(([path, change], index) => (
    { ...stamp, kind: "file", key: `${stamp.key}/${index}`, text: asText(asFields(change).move_path) || path }
  ));
}

function textOf(message: Fields): string {
  return asFieldsList(message.content).map((block) => asText(block.text)).join("\n").trim();
}

function sessionOfPath(path: string): string {
  return FILE_NAME.exec(basename(path))?.[1] ?? "";
}

function findSession(sessions: string, session: string): string {
  if (!exists(sessions)) return "";
  const { files, unreadable } = walk(sessions);
  const file = files.find((path) => sessionOfPath(path) === session);
  if (!file && unreadable.length > 0) throw unreadable[0].error;
  return file ? `${sessions}/${file}` : "";
}
