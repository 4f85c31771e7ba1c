import type { EventKind, HookEvent, StartSource } from "./event.ts";
import type { ToolKind } from "./tool_call.ts";

/** An event that a hook is registered for. */
export interface Trigger {
  event: EventKind;
  /** Only for calls of these kinds. */
  tools?: readonly ToolKind[];
  /** Only for these starts. */
  sources?: readonly StartSource[];
  /** Only for a command line that runs this program, where the client can tell that. */
  program?: string;
  timeoutSeconds: number;
  /** The hook runs in the background, and may wake the agent. */
  wakes?: boolean;
}

/** Whether an event sets off a trigger. */
export function setsOff(event: HookEvent, trigger: Trigger): boolean {
  if (event.kind !== trigger.event) return false;
  if ("call" in event && trigger.tools) return trigger.tools.includes(event.call.kind);
  if (event.kind === "start" && trigger.sources) return trigger.sources.includes(event.source);
  return true;
}
