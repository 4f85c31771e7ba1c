import * as v from "valibot";
import { list, object, pattern, text } from "./schema_parts.ts";

/** The conditions of a rule. All that are given must hold; of a list, one entry. */
export const whenSchema = object({
  event: list(v.picklist(["prompt", "edit", "tool", "answer"])),
  tool: list(text),
  path: list(text),
  text: v.optional(pattern),
});

/** See {@link whenSchema}. */
export type When = v.InferOutput<typeof whenSchema>;
