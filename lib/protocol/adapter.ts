import type { Messages } from "../messages/en.ts";
import type { Fields } from "../system/json_fields.ts";
import type { Prompt } from "../text/prompt_kind.ts";
import type { EventKind, HookEvent } from "./event.ts";
import type { HookName } from "./manifest.ts";
import type { Reply } from "./reply.ts";

/** The agents that the hooks can be installed for. Each has its folder in `lib/agents/`. */
export const AGENT_NAMES = ["claude", "pi", "codex"] as const;
export type AgentName = typeof AGENT_NAMES[number];

/** Those, and one that starts the hooks which it finds in another's settings. */
export const CLIENT_NAMES = [...AGENT_NAMES, "copilot"] as const;
export type ClientName = typeof CLIENT_NAMES[number];

/** How a hook's process answers. With nothing set, it is silent and exits 0. */
export interface Output {
  stdout?: string;
  stderr?: string;
  exitCode?: number;
}

/** The part of an agent that runs in every hook: its wire format, and the little else that hooks know of it. */
export interface Adapter {
  /** Gives undefined for an event that no hook cares about. An input that names no event is one of `assumedKind`. */
  decode(input: Fields, assumedKind: EventKind): HookEvent | undefined;
  /** A prompt that comes without an event, with what it is. */
  decodePrompt(text: string): Prompt;
  encode(kind: EventKind, reply: Reply, messages: Messages): Output;
  /** Where it cannot ask the user, the runner refuses the call. Where it cannot be woken, no hook waits to do so. */
  can: { ask: boolean; wake: boolean };
  /** The hooks that it is not to run, though it finds them registered. */
  cannotRun?: readonly HookName[];
  /** The folders of a vault from which it loads skills. */
  skillFolders: readonly string[];
  /** The files that register the hooks, from the vault's root and from the home folder. */
  registeredIn: { vault: string[]; home: string[] };
  /** Files of the vault that may hold the agent's keys. No hook may read them. */
  secretFiles: string[];
  /** The variables by which the agent's commands can name the folder that it was started in. */
  projectVariables: string[];
}
