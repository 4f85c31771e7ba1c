import type { Dialect } from "./scope.ts";

/** The language of a tool's `command`, or undefined if it is no shell. */
export function dialectOf(tool: string): Dialect | undefined {
  return tool === "Bash" ? "bash" : tool === "PowerShell" ? "powershell" : undefined;
}
