/** The packs, `core` first. */
export const PACKS = ["core", "guard", "prompt", "memory", "workflow", "watch"] as const;
export type Pack = typeof PACKS[number];
/** Whose settings can get the hooks, as in Claude Code, the most specific first. */
export const SCOPES = ["local", "project", "user"] as const;
/** The agents that can run the hooks. */
export const AGENTS = ["claude", "pi"] as const;

/** An event that a hook is registered for. */
export interface Trigger {
  event: string;
  matcher?: string;
  /** In seconds. */
  timeout: number;
  /** The hook runs in the background, and wakes the agent by exit 2. It is told so, and its timeout, by `--wake`. */
  wakes?: boolean;
  /** A permission rule that the tool call has to match. */
  only?: string;
}

/** What a hook may touch beyond reading the vault. */
export interface Needs {
  state?: "read" | "write";
  transcripts?: boolean;
  checker?: boolean;
  programs?: string[];
  env?: string[];
}

/** A hook: the script `hooks/<name>.ts`. */
export interface HookSpec {
  name: string;
  pack: Pack;
  triggers: Trigger[];
  needs: Needs;
}

const EDITS = "Edit|Write|MultiEdit";
const SHELLS = "Bash|PowerShell";

/** Every hook, with its events and its grant. Install, compile, doctor and the tests all read this table. */
export const HOOKS: readonly HookSpec[] = [
  {
    name: "session_start",
    pack: "core",
    triggers: [{ event: "SessionStart", matcher: "startup|resume|clear|compact", timeout: 30 }],
    needs: {},
  },
  {
    name: "rulebook_after_edit",
    pack: "core",
    triggers: [{ event: "PostToolUse", matcher: EDITS, timeout: 30 }],
    needs: { checker: true },
  },
  {
    name: "links_after_edit",
    pack: "core",
    triggers: [
      { event: "PostToolUse", matcher: `${EDITS}|${SHELLS}`, timeout: 30 },
      { event: "PostToolUseFailure", matcher: SHELLS, timeout: 30 },
    ],
    needs: {},
  },
  {
    name: "guard",
    pack: "guard",
    triggers: [{ event: "PreToolUse", matcher: `${EDITS}|NotebookEdit|${SHELLS}`, timeout: 30 }],
    needs: { env: ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"] },
  },
  { name: "prompt_context", pack: "prompt", triggers: [{ event: "UserPromptSubmit", timeout: 10 }], needs: {} },
  {
    name: "memory_recall",
    pack: "memory",
    triggers: [{ event: "UserPromptSubmit", timeout: 10 }],
    needs: { state: "read" },
  },
  {
    name: "memory_capture",
    pack: "memory",
    triggers: [
      ...["Stop", "SubagentStop", "PreCompact", "PostCompact", "SessionStart"].map((event) => ({ event, timeout: 30 })),
      { event: "SessionEnd", timeout: 2 },
    ],
    needs: { state: "write", transcripts: true },
  },
  {
    name: "workflow",
    pack: "workflow",
    triggers: [
      ...["SessionStart", "PostToolUse", "SubagentStop", "Stop"].map((event) => ({ event, timeout: 90 })),
      { event: "UserPromptSubmit", timeout: 30 },
      { event: "PreToolUse", matcher: `${EDITS}|NotebookEdit|${SHELLS}`, timeout: 60 },
      { event: "PostToolUseFailure", matcher: `${EDITS}|NotebookEdit|${SHELLS}`, timeout: 90 },
    ],
    needs: { state: "write", checker: true, programs: ["git"] },
  },
  {
    name: "watch",
    pack: "watch",
    triggers: [
      ...["UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "Interrupt"].map((event) => ({
        event,
        timeout: 30,
      })),
      ...["Stop", "StopFailure"].map((event) => ({ event, timeout: 3600, wakes: true })),
      { event: "SessionStart", matcher: "clear|resume|fork", timeout: 3600, wakes: true },
      { event: "PostToolUse", matcher: "Bash", only: "Bash(tmux *)", timeout: 3600, wakes: true },
    ],
    needs: { state: "write", programs: ["tmux", "ps"], env: ["TMUX", "TMUX_PANE"] },
  },
];

/** The built-in checker, which is installed and sandboxed like a hook but started by the launcher. */
export const CHECKER: HookSpec = { name: "rulebook_check", pack: "core", triggers: [], needs: {} };

/** The hooks of some packs. */
export function hooksOf(packs: readonly Pack[]): HookSpec[] {
  return HOOKS.filter(({ pack }) => packs.includes(pack));
}

/** What a hook may touch, in words. */
export function describeNeeds({ state, transcripts, checker, programs = [], env = [] }: Needs): string {
  const run = [...checker ? ["the checker"] : [], ...programs];
  return [
    `read the vault${transcripts ? " and transcripts" : ""}`,
    state && (state === "write" ? "read and write state" : "read state"),
    run.length > 0 && `run ${run.join(", ")}${programs.length > 0 ? " (in effect unconfined)" : ""}`,
    env.length > 0 && `read ${env.join(", ")}`,
  ].filter(Boolean).join("; ");
}
