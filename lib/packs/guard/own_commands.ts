// The commands that change the hooks, or what they run, without naming a file. No exception covers them.
import type { Command } from "../../shell/command.ts";
import { gitCall } from "../../shell/git_call.ts";
import { parseOptions } from "../../shell/options.ts";
import { ownCall } from "../../shell/own_call.ts";
import { spell } from "../../shell/words.ts";
import type { Concern } from "./concern.ts";
import type { GuardContext } from "./guard_context.ts";

const SETUP_VERBS = ["install", "uninstall"];

/** The keys of git's config that name a program which `status`, `add` or `commit` runs, or more config to read. */
const RUNS_PROGRAM = [
  /^core\.(?:hookspath|fsmonitor)$/i,
  /^(?:filter|hook|include|includeif)\./i,
  /^gpg\.(?:.*\.)?(?:program|defaultkeycommand)$/i,
  /^diff\.(?:external|.*\.(?:command|textconv))$/i,
];

/** The concern about the agent's running `vault-hooks install`, `uninstall` or `history forget`. */
export function ownCommand({ name, args }: Command): Concern[] {
  const call = ownCall(name, args);
  if (!call || call.has("dry-run", "help", "h")) return [];

  const [verb, next] = call.operands;
  if (verb === "history" && next === "forget") return [{ kind: "changesHooks", what: "vault-hooks history forget" }];
  return SETUP_VERBS.includes(verb) ? [{ kind: "changesHooks", what: `vault-hooks ${verb}` }] : [];
}

/** The concern about a `git config` that names a program for autosave's git to run. */
export function gitProgramSetting({ name, args }: Command, { vault }: GuardContext): Concern[] {
  if (name !== "git" || !vault.config.workflow.autosave) return [];
  const { verb, rest } = gitCall(args);
  if (verb !== "config") return [];

  const { operands, has } = parseOptions(rest, "f file type default");
  const [key, value] = operands[0] === "set" ? operands.slice(1) : operands;
  const sets = value !== undefined && !has("get", "get-all", "get-regexp", "unset", "unset-all");
  const isProgram = sets && RUNS_PROGRAM.some((pattern) => pattern.test(key));
  return isProgram ? [{ kind: "changesGitPrograms", what: spell(`git config ${key}`) }] : [];
}
