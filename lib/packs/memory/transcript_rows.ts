// What a row of a Claude Code or Pi transcript says. The formats are internal, so unknown rows say nothing.
import { asTyped, promptKind } from "../../protocol/prompt_kind.ts";

/** Something that happened in a conversation. A prompt without text begins a turn that the client started. */
export interface Entry {
  kind: "prompt" | "answer" | "file" | "failed" | "compaction" | "injected";
  /** Unique in its session. For "failed", the key of the file whose change did not happen. */
  key: string;
  text: string;
  /** Zero if the row has no time. */
  at: number;
  promptId?: string;
}

type Fields = Record<string, unknown>;

const EDIT_TOOL = /^(?:edit|write|multiedit|notebookedit)$/i;
const INJECTED = /(?<!`)<(system-reminder|ide_\w+|user-prompt-submit-hook)>(?:(?!<\1>)[^])*?<\/\1>/g;

const fields = (value: unknown): Fields => typeof value === "object" && value ? value as Fields : {};
const text = (value: unknown): string => typeof value === "string" ? value : "";

/** The id of the session that a row belongs to, if it tells. */
export function sessionOfRow(row: unknown): string {
  const { sessionId, type, id } = fields(row);
  return text(type === "session" ? id : sessionId);
}

/** The entries of a row. `position` keys a row that has no id. */
export function entriesOf(value: unknown, position: number): Entry[] {
  const row = fields(value);
  if (row.isSidechain || row.isMeta || row.isApiErrorMessage) return [];
  const key = text(row.uuid) || text(row.id) || `@${position}`;
  const at = Date.parse(text(row.timestamp)) || 0;
  const message = fields(row.message);
  const attachment = fields(row.attachment);
  if (attachment.type === "hook_additional_context" || row.type === "custom_message") {
    return [{ kind: "injected", key, at, text: [attachment.content ?? row.content].flat().map(text).join("\n") }];
  }
  const content = attachment.type === "queued_command" ? attachment.prompt : message.content;
  const blocks = Array.isArray(content) ? content.map(fields) : [{ type: "text", text: content }];
  const said = blocks.filter(({ type }) => type === "text").map((block) => text(block.text)).join("\n").trim();

  switch (row.type === "message" ? message.role : attachment.type === "queued_command" ? "user" : row.type) {
    case "compaction":
      return [{ kind: "compaction", key, at, text: text(row.summary) }];
    case "toolResult":
      return message.isError ? [{ kind: "failed", key: text(message.toolCallId), at, text: "" }] : [];
    case "assistant":
      return [
        ...said && message.model !== "<synthetic>" ? [{ kind: "answer" as const, key, at, text: said }] : [],
        ...blocks.filter(({ name }) => EDIT_TOOL.test(text(name))).map(
          ({ id, input, arguments: args }, index): Entry => {
            const { file_path, notebook_path, path } = fields(input ?? args);
            return {
              kind: "file",
              key: text(id) || `${key}/${index}`,
              at,
              text: text(file_path ?? notebook_path ?? path),
            };
          },
        ),
      ];
    case "user": {
      if (row.isCompactSummary) return [{ kind: "compaction", key, at, text: said }];
      const results = blocks.filter(({ type }) => type === "tool_result");
      if (results.length > 0) {
        return results.filter((block) => block.is_error).map((block) => ({
          kind: "failed",
          key: text(block.tool_use_id),
          at,
          text: "",
        }));
      }
      const prompt = promptOf(asTyped(said).replace(INJECTED, "").trim());
      return prompt === undefined ? [] : [{ kind: "prompt", key, at, text: prompt, promptId: text(row.promptId) }];
    }
    default:
      return [];
  }
}

/** What the user typed: "" for a machine's turn, and undefined for a row that starts no turn. */
function promptOf(said: string): string | undefined {
  if (!said || /^(?:<local-command-|\[Request interrupted)/.test(said)) return undefined;
  if (!said.startsWith("<command-")) return promptKind(said) === "machine" ? "" : said;
  const [name, args] = ["name", "args"].map((part) =>
    said.split(`<command-${part}>`, 2)[1]?.split(`</command-${part}>`, 1)[0] ?? ""
  );
  return /^\/(?:compact|clear|exit|quit|resume|model|login)$/.test(name) ? undefined : `${name} ${args}`.trim();
}
