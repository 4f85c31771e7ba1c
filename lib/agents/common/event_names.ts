// This folder holds what agents share. Most of it is Claude Code's format for hooks, which Codex and Copilot took over.
import type { EventKind, StartSource } from "../../protocol/event.ts";
import { asText, type Fields } from "../../system/json_fields.ts";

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

const START_SOURCES: StartSource[] = ["startup", "resume", "clear", "compact", "fork"];

/** What the names of all tools of MCP servers start with. */
export const MCP_PREFIX = "mcp__";

/** The matcher for all tools of MCP servers. */
export const MCP_MATCHER = `${MCP_PREFIX}.*`;

/** The kind of event that an input names, or `assumedKind` if it names none. */
export function kindOfEvent(input: Fields, assumedKind: EventKind): EventKind | undefined {
  const name = asText(input.hook_event_name);
  return name ? (Object.keys(EVENT_NAMES) as EventKind[]).find((kind) => EVENT_NAMES[kind] === name) : assumedKind;
}

/** Why a session starts. */
export function startSource(input: Fields): StartSource {
  return START_SOURCES.find((source) => source === input.source) ?? "startup";
}
