// The hooks' own files, config and registration. No exception in the config covers them.
import { ADAPTERS } from "../../agents/adapters.ts";
import { CONFIG_FILE } from "../../config/config_file.ts";
import type { Command, FileEffect } from "../../shell/command.ts";
import { literalStart, reaches } from "../../shell/files_at.ts";
import { hasStar, spell } from "../../shell/words.ts";
import { pathBelow } from "../../system/paths.ts";
import { COMPILED_FOLDER, HOOKS_FOLDER } from "../../vault/own_paths.ts";
import type { Concern } from "./concern.ts";
import type { GuardContext } from "./guard_context.ts";
import type { Place } from "./locate.ts";

const REGISTRATIONS = Object.values(ADAPTERS).map((adapter) => adapter.registeredIn);
const IN_VAULT = [CONFIG_FILE, HOOKS_FOLDER, COMPILED_FOLDER, ...REGISTRATIONS.flatMap(({ vault }) => vault)];
const IN_HOME = [
  ...REGISTRATIONS.flatMap(({ home }) => home),
  // The data folder on Linux, Windows and macOS.
  ".local/share/vault-hooks",
  "AppData/Local/vault-hooks",
  "Library/Application Support/vault-hooks",
];

const REMOVING_ACTIONS: FileEffect["action"][] = ["delete", "trash", "move"];
const SETUP_VERBS = ["install", "uninstall"];
const HARMLESS_FLAGS = ["--dry-run", "--help", "-h"];

/** The concern about a change to a file of the hooks, or the removal of a folder that holds one. */
export function concernsAboutOwnFiles(
  { action }: FileEffect,
  { zone, path }: Place,
  { home }: GuardContext,
): Concern[] {
  if (action === "mkdir") return [];
  // In the vault they all lie in dot folders, and a wildcard takes no name that starts with a dot.
  if (zone === "vault" && !path.startsWith(".")) return [];

  const ownPaths = zone === "vault" ? IN_VAULT : IN_HOME.map((own) => `${home}/${own}`);
  const start = literalStart(path);
  const namesDotFolder = start.split("/").some((name) => name.startsWith("."));
  const takesWhatIsBelow = namesDotFolder && (REMOVING_ACTIONS.includes(action) || hasStar(path));

  const hits = ownPaths.some((own) => pathBelow(own, start) !== undefined || (takesWhatIsBelow && reaches(path, own)));
  return hits ? [{ kind: "changesHooks", what: spell(path) }] : [];
}

/** The concern about the agent's running `vault-hooks install`, `uninstall` or `history forget`. */
export function ownCommand({ name, args }: Command): Concern[] {
  const isFromCheckout = name === "deno" && args.join(" ").startsWith("task cli ");
  if (name !== "vault-hooks" && !isFromCheckout) return [];

  const erasesHistory = args.includes("history") && args.includes("forget");
  const verb = erasesHistory ? "history forget" : args.find((arg) => SETUP_VERBS.includes(arg));
  if (!verb || args.some((arg) => HARMLESS_FLAGS.includes(arg))) return [];
  return [{ kind: "changesHooks", what: `vault-hooks ${verb}` }];
}
