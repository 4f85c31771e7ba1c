import { LocalizedError } from "../messages/localized_error.ts";
import { isAbsolute, resolvePath } from "../system/paths.ts";
import { CLIENT_NAMES, type ClientName } from "./adapter.ts";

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
