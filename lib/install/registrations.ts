import type { Handler, Registration } from "../agents/claude/settings_text.ts";
import { HOOKS, hooksOf, type HookSpec } from "../protocol/manifest.ts";
import type { Change } from "../system/file_change.ts";
import { statOf } from "../system/files.ts";
import { HOOKS_FOLDER, nativePath, pathKey, resolvePath } from "../system/paths.ts";
import { argument } from "../system/stdio.ts";
import { fitsFlags, type Grant, grantFlags, grantFor, permissionSets } from "./grants.ts";
import { claudeFolder, COMPILED_FOLDER, dataFolder, piFolder, realPath, vaultId, WINDOWS } from "./places.ts";
import type { Setup } from "./setup.ts";

/** The client puts the folder that it was started in for this. */
export const PROJECT = "${CLAUDE_PROJECT_DIR}";
/**
 * With these, nothing in the vault or on the network has a say in what Deno runs. Without lazy compilation, Deno's code
 * cache holds every function, which halves the time that a hook takes beyond Deno's own start. With the larger young
 * heap, most hooks end before their first garbage collection.
 */
export const RUN_FLAGS = [
  "run",
  "--quiet",
  "--no-prompt",
  "--no-lock",
  "--no-remote",
  "--no-npm",
  "--v8-flags=--no-lazy,--min-semi-space-size=8",
];

const SHARED_GRANTS = `${HOOKS_FOLDER}/permissions.json`;

/** The scope whose settings get a hook. One that needs a path of this machine is never shared. */
function scopeOf(hook: HookSpec, { scope, compiled }: Setup): Setup["scope"] {
  return scope === "project" && (hook.needs.state || compiled) ? "local" : scope;
}

/** A hook's grant on this machine or, with `root`, for that spelling of the vault's root alone. */
export function grantOf(hook: HookSpec, setup: Setup, root?: string): Grant {
  const roots = root ? [root] : [...new Set([setup.root, setup.realRoot])];
  const transcripts = setup.agents.map((agent) =>
    agent === "pi" ? `${piFolder()}/sessions` : `${claudeFolder()}/projects`
  );
  return grantFor(hook.needs, { roots, state: setup.state, transcripts });
}

/** The command that starts a hook, in exec form: no shell reads it, so every path stays text. */
function commandOf(hook: HookSpec, setup: Setup): { command: string; args: string[] } {
  const shared = scopeOf(hook, setup) === "project";
  const root = shared ? PROJECT : setup.root;
  const args = ["--vault", root, ...hook.needs.state ? ["--state", setup.state] : []];
  if (setup.compiled) {
    return { command: nativePath(`${root}/${COMPILED_FOLDER}/${hook.name}${WINDOWS ? ".exe" : ""}`), args };
  }
  const grant = usesFlags(hook, setup)
    ? ["--no-config", ...grantFlags(grantOf(hook, setup, shared ? PROJECT : undefined))]
    : [`--config=${shared ? `${PROJECT}/${SHARED_GRANTS}` : localGrants(setup)}`, `--permission-set=${hook.name}`];
  return {
    command: shared ? "deno" : nativePath(setup.runtime),
    args: [...RUN_FLAGS, ...grant, `${root}/${HOOKS_FOLDER}/${hook.name}.mjs`, ...args],
  };
}

/** Once one machine has needed a file for the shared grants, all use it, or each install would undo the last. */
function usesFlags(hook: HookSpec, setup: Setup): boolean {
  return fitsFlags(grantOf(hook, setup)) &&
    !(scopeOf(hook, setup) === "project" && statOf(`${setup.root}/${SHARED_GRANTS}`));
}

/** The files of the grants that cannot be flags. Each is removed if it is not needed. */
export function grantFiles(setup: Setup): Change[] {
  return [true, false].map((shared) => {
    const grants = hooksOf(setup.packs)
      .filter((hook) => !setup.compiled && !usesFlags(hook, setup))
      .filter((hook) => (scopeOf(hook, setup) === "project") === shared)
      .map((hook): [string, Grant] => [hook.name, grantOf(hook, setup, shared ? "../.." : undefined)]);
    const path = shared ? `${setup.root}/${SHARED_GRANTS}` : localGrants(setup);
    return { path, text: grants.length > 0 ? permissionSets(grants) : undefined };
  });
}

/** Not in the state folder: a hook that may write there could widen its own grant. */
function localGrants({ realRoot }: Setup): string {
  return `${dataFolder()}/grants/${vaultId(realRoot)}.json`;
}

/** What the settings of one scope should hold. */
export function registrationsFor(scope: Setup["scope"], setup: Setup): Registration[] {
  if (!setup.agents.includes("claude")) return [];
  return registrationsOf(scope, setup);
}

/** The hooks of one scope, each with all its events. */
export function registrationsOf(scope: Setup["scope"], setup: Setup): Registration[] {
  return hooksOf(setup.packs).filter((hook) => scopeOf(hook, setup) === scope).flatMap((hook) => {
    const { command, args } = commandOf(hook, setup);
    if (scope === "user") args.push("--started-in", PROJECT);
    return hook.triggers.map(({ event, matcher, timeout, wakes, only }) => ({
      event,
      matcher,
      handler: {
        type: "command",
        command,
        args: wakes ? [...args, "--wake", String(timeout)] : args,
        timeout,
        ...wakes && { asyncRewake: true },
        ...only && { if: only },
      },
    }));
  });
}

/** The hook that a handler starts, if it is one of ours. */
export function hookOf({ command, args }: Handler): HookSpec | undefined {
  const program = pathKey(command).replace(/\.exe$/, "");
  return HOOKS.find(({ name }) =>
    program.endsWith(`/${COMPILED_FOLDER}/${name}`) ||
    (args[0] === "run" && args.some((arg) => pathKey(arg).endsWith(`/${HOOKS_FOLDER}/${name}.mjs`)))
  );
}

/** Makes the test of whether a handler in a scope's settings is this vault's. The user's settings serve many. */
export function ownedBy(scope: Setup["scope"], { root, realRoot, movedFrom }: Setup): (handler: Handler) => boolean {
  return (handler) => {
    if (!hookOf(handler)) return false;
    const vault = resolvePath(root, argument("vault", handler.args) ?? "");
    return scope !== "user" || vault === movedFrom || realPath(vault) === realRoot;
  };
}
