import { LocalizedError } from "../messages/mod.ts";
import { isAbsolute, resolvePath } from "../system/mod.ts";
import { placeInMainCheckout, type Vault, vaultPath, type VaultRoots } from "../vault/mod.ts";
import { type Adapter, CLIENT_NAMES, type ClientName } from "./adapter.ts";
import type { HookEvent } from "./event.ts";
import type { EventsOf, HookName } from "./manifest.ts";
import type { Reply } from "./reply.ts";

/** What a handler is given. */
export interface HookCall<Event = HookEvent> {
  event: Event;
  vault: Vault;
  agent: Adapter;
  options: HookOptions;
  /** When the process began its work. */
  now: Date;
  /** The time in milliseconds, for a hook that waits. */
  clock: () => number;
  /** Reads a variable that the manifest grants. */
  env: (name: string) => string | undefined;
}

type Handler<Event> = (call: HookCall<Event>) => Reply | Promise<Reply>;

/** How a hook is wired. Its events stand in the manifest. */
export interface Hook<Name extends HookName = HookName, Event = HookEvent> {
  name: Name;
  /** A quick look at the event alone, before the vault and its config are opened. */
  concerns?: (event: Event) => boolean;
  handle: Handler<Event>;
  /** Answers `doctor` in place of `handle`, where that would leave a trace or prove too little. */
  probe?: Handler<HookEvent>;
}

/** Types a hook's handlers by its events in the manifest. The runner hands it no other. */
export function defineHook<Name extends HookName>(hook: Hook<Name, EventsOf<Name>>): Hook {
  return hook as unknown as Hook;
}

/** What a hook's command line tells it. */
export interface HookOptions {
  agent: ClientName;
  /** Those of a joint script's hooks that are to run. */
  hooks?: string[];
  vault?: string;
  state?: string;
  /** A program to run in place of the vault's launcher of the checker. */
  checker?: string;
  /** The folder that the agent was started in. Given to hooks that run in every project, and serve only one. */
  startedIn?: string;
  /** The hook's timeout, if it runs in the background and may wake the agent. */
  wakeSeconds?: number;
  /** The built-in checker is to print its result as data. */
  json?: boolean;
  /** Files and folders of the hooks that the guard cannot find by itself, as absolute paths. */
  protect: string[];
}

/** Reads a hook's arguments, or those of a command line that starts one. */
export function parseHookOptions(args: readonly string[]): HookOptions {
  function valueOf(flag: string): string | undefined {
    const index = args.lastIndexOf(flag);
    return index < 0 ? undefined : args[index + 1];
  }
  return {
    agent: CLIENT_NAMES.find((name) => name === valueOf("--agent")) ?? "claude",
    hooks: valueOf("--hooks")?.split(","),
    vault: valueOf("--vault"),
    state: valueOf("--state"),
    checker: valueOf("--checker"),
    startedIn: valueOf("--started-in"),
    wakeSeconds: Number(valueOf("--wake")) || undefined,
    json: args.includes("--json"),
    protect: args.filter((_, index) => args[index - 1] === "--protect"),
  };
}

/** The state folder of a hook that needs one. */
export function stateFolder(options: HookOptions): string {
  if (!options.state) throw new LocalizedError((messages) => messages.hooks.noStateFolder);
  return resolvePath(isAbsolute(options.state) ? options.state : Deno.cwd(), options.state);
}

// Silence proves nothing, so `doctor` asks each hook to prove that it works.

/** The key that marks an input as doctor's sample. The hook then leaves no trace, and answers as below. */
export const PROBE_KEY = "vault_hooks_probe";

/** What a probed hook prints in place of its reply. */
export interface ProbeAnswer {
  alive: true;
  problems: string[];
}

/** Hooks in the user's settings run in every project. They are told where the agent started, and serve only theirs. */
export function isInOtherProject(vault: VaultRoots, options: Pick<HookOptions, "startedIn">, cwd: string): boolean {
  if (options.startedIn === undefined) return false;
  // A vault in a subfolder of a repository has its worktrees above it. There the hooks must say that they see nothing.
  const folders = [options.startedIn, cwd].filter(isAbsolute).flatMap((
    folder,
  ) => [folder, placeInMainCheckout(folder)]);
  return !folders.some((folder) => vaultPath(vault, folder) !== undefined);
}
