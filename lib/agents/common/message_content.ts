// The content of a model's message, as most agents store it: one text, or a list of blocks.
import { asFieldsList, asText, type Fields } from "../../system/json_fields.ts";

/** The blocks of a message. A plain text is one. */
export function contentBlocks(content: unknown): Fields[] {
  return Array.isArray(content) ? asFieldsList(content) : [{ type: "text", text: content }];
}

/** What was said in a message, without its tool calls and results. */
export function spokenText(content: unknown): string {
  const texts = contentBlocks(content).filter((block) => block.type === "text").map((block) => asText(block.text));
  return texts.join("\n").trim();
}
