import type { Messages } from "../../messages/en.ts";
import { bullets } from "../../text/fit_context.ts";
import type { MemoryStore } from "./store/memory_store.ts";
import { summarize, summaryLines } from "./summarize.ts";

/** A session as Markdown. What was said stands in quotes, so that an unclosed fence ends with its message. */
export function sessionText(
  memory: MemoryStore,
  id: string,
  messages: Messages,
  escape = (text: string) => text,
): string {
  const summary = bullets(summaryLines(summarize(memory, id), messages).map((line) => escape(line)));
  const parts = memory.messagesOf(id).map(({ role, text }) => {
    const quote = escape(text).replace(/^/gm, "> ");
    return `## ${messages.memory.roles[role]}\n\n${quote}`;
  });
  return [summary.join("\n"), ...parts].join("\n\n");
}
