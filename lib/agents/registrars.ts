import type { AgentName } from "../protocol/adapter.ts";
import type { Registrar } from "../protocol/registrar.ts";
import { claudeRegistrar } from "./claude/registrar.ts";
import { codexRegistrar } from "./codex/registrar.ts";
import { piRegistrar } from "./pi/registrar.ts";

/** How the hooks are registered with each agent. */
export const REGISTRARS: Record<AgentName, Registrar> = {
  claude: claudeRegistrar,
  pi: piRegistrar,
  codex: codexRegistrar,
};
