import type { EventOf, HookEvent } from "../../protocol/mod.ts";

export type FinishedCall = EventOf<"afterTool" | "toolFailed">;

/** Returns the event if it ends a command that may have used tmux. */
export function asTmuxCall(event: HookEvent): FinishedCall | undefined {
  if (event.kind !== "afterTool" && event.kind !== "toolFailed") return undefined;
  const { call } = event;
  return call.kind === "shell" && call.dialect === "bash" && call.line.includes("tmux") ? event : undefined;
}
