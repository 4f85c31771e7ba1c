import type { Adapter, AgentName } from "../protocol/adapter.ts";
import { claudeAdapter } from "./claude/adapter.ts";
import { piAdapter } from "./pi/adapter.ts";

/** Each agent's wire format. Registrars and transcripts have tables of their own, so that no hook loads them for this. */
export const ADAPTERS: Record<AgentName, Adapter> = { claude: claudeAdapter, pi: piAdapter };

/** The variables by which any agent's commands can name the vault. */
export function projectVariables(root: string): Record<string, string> {
  const names = Object.values(ADAPTERS).flatMap((adapter) => adapter.projectVariables);
  return Object.fromEntries(names.map((name) => [name, root]));
}

/** Whether any agent takes a prompt for a turn of its own, such as a wake-up. */
export function isMachinePrompt(text: string): boolean {
  return Object.values(ADAPTERS).some((adapter) => adapter.decodePrompt(text).kind === "machine");
}
