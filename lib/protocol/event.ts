import * as v from "valibot";

const text = v.fallback(v.string(), "");
const fields = v.fallback(v.record(v.string(), v.unknown()), {});

// Lenient on purpose: the client adds and changes fields between releases, and one odd field must not kill a hook.
const eventSchema = v.object({
  hook_event_name: text,
  session_id: text,
  transcript_path: text,
  cwd: text,
  source: text,
  prompt: text,
  prompt_id: text,
  agent_id: text,
  agent_type: text,
  tool_name: text,
  tool_use_id: text,
  tool_input: fields,
  tool_response: fields,
  last_assistant_message: text,
  compact_summary: text,
  stop_hook_active: v.fallback(v.boolean(), false),
  background_tasks: v.fallback(v.array(fields), []),
  duration_ms: v.fallback(v.optional(v.number()), undefined),
  /** Set by the Pi extension. */
  client: text,
  /** Set by `doctor`: prove that you work, and leave no trace. */
  vault_hooks_probe: v.fallback(v.boolean(), false),
});

/** What the client tells a hook. A field that the event lacks is empty. */
export type HookEvent = v.InferOutput<typeof eventSchema>;

/** Parses a hook's input. Throws if it is no JSON object. */
export function parseEvent(json: string): HookEvent {
  let input: unknown;
  try {
    input = JSON.parse(json);
  } catch {
    throw new Error(json.trim() ? "the event on stdin is not valid JSON" : "there is no event on stdin");
  }
  if (typeof input !== "object" || !input || Array.isArray(input)) throw new Error("the event is no JSON object");
  return v.parse(eventSchema, input);
}

/** A text argument of the event's tool call, or "". */
export function toolInput(event: HookEvent, name: string): string {
  const value = event.tool_input[name];
  return typeof value === "string" ? value : "";
}

/** The file that the event's tool call is about, or "". */
export function toolFile(event: HookEvent): string {
  return toolInput(event, "file_path") || toolInput(event, "notebook_path");
}
