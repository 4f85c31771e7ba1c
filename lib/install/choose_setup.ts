import { handlersIn } from "../agents/claude/settings_text.ts";
import { AGENTS, type Pack, PACKS } from "../protocol/manifest.ts";
import { currentText } from "../system/file_change.ts";
import { statOf } from "../system/files.ts";
import { pathBelow, resolvePath } from "../system/paths.ts";
import { argument } from "../system/stdio.ts";
import { dataFolder, folderFrom, realPath, settingsFiles, vaultId } from "./places.ts";
import { hookOf } from "./registrations.ts";
import { type InstallRecord, readRecord, RECORD_FILE, type Setup } from "./setup.ts";

/** What the user asked of `install`. Whatever is left out stays as it was. */
export interface Choices {
  with?: string;
  without?: string;
  scope?: Setup["scope"];
  agent?: Setup["agents"][number];
  checker?: string;
  state?: string;
  compiled?: boolean;
}

/** Joins the choices with those of the last install. The runtime is the one that it registered, or "". */
export function chooseSetup(folder: string, choices: Choices = {}): Setup {
  const given = resolvePath(Deno.cwd(), folder);
  const realRoot = realPath(given);
  const record = readRecord(given);
  const last = record?.machine ?? registeredMachine(given);
  const same = last !== undefined && realPath(last.root) === realRoot;
  // If the old place still has its install, this is a copy, and must not take the original's memory or hooks.
  const moved = last !== undefined && !same && !statOf(`${last.root}/${RECORD_FILE}`);
  const root = [given, same && last.root, asTyped(realRoot)].find((path) => path && path !== realRoot) || realRoot;

  const state = choices.state
    ? resolvePath(Deno.cwd(), choices.state)
    : last?.state && (same || (moved && statOf(last.state)))
    ? last.state
    : `${dataFolder()}/vaults/${vaultId(realRoot)}`;
  const realState = realPath(state);
  if (choices.state && (pathBelow(realRoot, realState) ?? pathBelow(realState, realRoot)) !== undefined) {
    throw new Error("the state folder must lie apart from the vault: no hook may write there");
  }

  const [added, removed] = [choices.with, choices.without].map(parsePacks);
  const checker = choices.checker ?? record?.checker;
  const agents = [...record?.agents ?? [], choices.agent ?? record?.agents[0] ?? "claude"];
  return {
    root,
    realRoot,
    movedFrom: moved ? last.root : undefined,
    state,
    runtime: last?.runtime ?? "",
    scope: choices.scope ?? record?.scope ?? "local",
    packs: PACKS.filter((pack) =>
      pack === "core" || ((added.includes(pack) || record?.packs.includes(pack)) && !removed.includes(pack))
    ),
    agents: AGENTS.filter((agent) => agents.includes(agent)),
    checker: checker === "builtin" ? undefined : checker,
    compiled: choices.compiled ?? record?.compiled ?? Deno.build.standalone,
  };
}

/** The packs of a list such as `guard,prompt` or `all`. */
function parsePacks(list = ""): Pack[] {
  return list.split(/[\s,]+/).filter(Boolean).flatMap((name) => {
    const packs = PACKS.filter((pack) => name === "all" || name === pack);
    if (packs.length === 0) throw new Error(`there is no pack "${name}"; the packs are ${PACKS.join(", ")}`);
    return packs;
  });
}

/** The root as the user's shell spells it, if that came into the vault through a symbolic link. */
function asTyped(realRoot: string): string | undefined {
  const typed = folderFrom("PWD");
  const below = typed && pathBelow(realRoot, realPath(typed));
  if (!typed || below === undefined) return undefined;
  const root = resolvePath(typed, below.replace(/[^/]+/g, "..") || ".");
  return realPath(root) === realRoot ? root : undefined;
}

/** In project scope, this machine's paths stand only in the hooks that are registered locally. */
function registeredMachine(root: string): InstallRecord["machine"] {
  const path = settingsFiles(root).local;
  for (const { handler } of handlersIn(currentText(path) ?? "{}", path)) {
    const [vault, state] = ["vault", "state"].map((name) => argument(name, handler.args));
    if (hookOf(handler) && vault && state) {
      return { root: resolvePath(root, vault), state: resolvePath(root, state), runtime: handler.command };
    }
  }
  return undefined;
}
