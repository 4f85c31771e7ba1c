// Claude Code's names for events and tools.
import type { EventKind } from "../../protocol/event.ts";
import type { ToolKind } from "../../protocol/tool_call.ts";

export const EVENT_NAMES: Record<EventKind, string> = {
  start: "SessionStart",
  prompt: "UserPromptSubmit",
  beforeTool: "PreToolUse",
  afterTool: "PostToolUse",
  toolFailed: "PostToolUseFailure",
  stop: "Stop",
  stopFailed: "StopFailure",
  interrupt: "Interrupt",
  subagentStop: "SubagentStop",
  beforeCompact: "PreCompact",
  afterCompact: "PostCompact",
  end: "SessionEnd",
};

export const SHELL_TOOLS = { bash: "Bash", powershell: "PowerShell" } as const;

/** Only older clients have MultiEdit. */
export const TOOL_NAMES: Record<ToolKind, string[]> = {
  edit: ["Edit", "Write", "MultiEdit", "NotebookEdit"],
  shell: [SHELL_TOOLS.bash, SHELL_TOOLS.powershell],
  web: ["WebSearch", "WebFetch"],
  skill: ["Skill"],
  external: [],
  other: [],
};

/** What the names of all tools of MCP servers start with. */
export const MCP_PREFIX = "mcp__";

/** The client sets it for hooks and commands. Unlike `cwd`, it does not follow the agent's `cd`. */
export const PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR";

/** The settings of a vault, by scope. */
export const VAULT_SETTINGS = { project: ".claude/settings.json", local: ".claude/settings.local.json" } as const;
