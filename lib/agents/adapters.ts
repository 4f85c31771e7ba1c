import type { Adapter, ClientName } from "../protocol/mod.ts";
import type { Prompt } from "../text/mod.ts";
import { claudeAdapter } from "./claude/mod.ts";
import { codexAdapter } from "./codex/mod.ts";
import { copilotAdapter } from "./copilot/mod.ts";
import { piAdapter } from "./pi/mod.ts";

/** Each agent's wire format. Registrars and transcripts have tables of their own, so that no hook loads them for this. */
export const ADAPTERS: Record<ClientName, Adapter> = {
  claude: claudeAdapter,
  pi: piAdapter,
  codex: codexAdapter,
  copilot: copilotAdapter,
};

/** The variables by which any agent's commands can name the vault. */
export function projectVariables(root: string): Record<string, string> {
  const names = Object.values(ADAPTERS).flatMap((adapter) => adapter.projectVariables);
  return Object.fromEntries(names.map((name) => [name, root]));
}

/** The folders from which some agents load skills. */
export function skillFoldersOf(agents: ClientName[]): string[] {
  return [...new Set(agents.flatMap((agent) => ADAPTERS[agent].skillFolders))];
}

/** A prompt of which it is not known which agent has sent it. */
export function decodeAnyPrompt(sent: string): Prompt {
  let prompt: Prompt = { text: sent, kind: "request" };
  for (const adapter of Object.values(ADAPTERS)) {
    if (prompt.kind !== "machine") prompt = adapter.decodePrompt(prompt.text);
  }
  return prompt;
}
