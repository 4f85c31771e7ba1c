// The hooks' own files, config and registration.
import { CONFIG_FILE } from "../../config/load_config.ts";
import type { Command, FileEffect } from "../../shell/command.ts";
import { reaches } from "../../shell/files_at.ts";
import { hasStar, isLiteral, spell } from "../../shell/words.ts";
import { pathBelow } from "../../system/paths.ts";
import { HOOKS_FOLDER } from "../../vault/own_paths.ts";
import type { Place } from "./locate.ts";
import type { Concern, Surroundings } from "./surroundings.ts";

const IN_VAULT = [
  CONFIG_FILE,
  HOOKS_FOLDER,
  ".vault-tools/compiled",
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".pi/extensions/vault-hooks.ts",
];
const IN_HOME = [
  ".claude/settings.json",
  ".pi/agent/extensions",
  ".local/share/vault-hooks",
  "AppData/Local/vault-hooks",
  "Library/Application Support/vault-hooks",
];

/** The concern about a change to a file of the hooks, or the removal of a folder that holds one. */
export function ownFiles({ action }: FileEffect, { zone, path }: Place, { vault, home }: Surroundings): Concern[] {
  if (action === "mkdir" || (zone === "vault" && path[0] !== ".")) return []; // A wildcard takes no dot name.
  const removes = action === "delete" || action === "trash" || action === "move";
  const fixed = path.split("/").filter((_, index, names) => names.slice(0, index + 1).every(isLiteral)).join("/");
  const hit = (zone === "vault" ? IN_VAULT : IN_HOME.map((own) => `${home}/${own}`)).some((own) =>
    pathBelow(own, fixed) !== undefined ||
    ((removes || hasStar(path)) && /(?:^|\/)\./.test(fixed) && reaches(path, own))
  );
  return hit ? [concern(spell(path), vault.say)] : [];
}

/** The concern about the agent's running `vault-hooks install` or `uninstall`. */
export function ownCommand({ name, args }: Command, { vault }: Surroundings): Concern[] {
  const verb = (name === "vault-hooks" || `${name} ${args.join(" ")}`.startsWith("deno task cli ")) &&
    args.find((arg) => /^(?:un)?install$/.test(arg));
  return verb && !args.some((arg) => /^(?:--dry-run|--help|-h)$/.test(arg))
    ? [concern(`vault-hooks ${verb}`, vault.say)]
    : [];
}

function concern(what: string, say: Surroundings["vault"]["say"]): Concern {
  const reason = say(
    `changes the hooks' own files, config or registration (${what})`,
    `ändert Dateien, Konfiguration oder Registrierung der Hooks (${what})`,
  );
  return { level: "ask", firm: true, reason };
}
