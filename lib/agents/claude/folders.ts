// Where Claude Code keeps its settings.
import { type InstallScope, type InstallSite, SCOPES } from "../../protocol/mod.ts";
import { folderFrom, homeFolder } from "../../system/mod.ts";
import { VAULT_SETTINGS } from "./names.ts";

/** Claude Code's folder for this user. */
export function claudeFolder(): string {
  return folderFrom("CLAUDE_CONFIG_DIR") ?? `${homeFolder()}/.claude`;
}

/** The settings file of a scope. */
export function settingsFile(root: string, scope: InstallScope): string {
  return scope === "user" ? `${claudeFolder()}/settings.json` : `${root}/${VAULT_SETTINGS[scope]}`;
}

/** The scopes whose settings files differ. If the vault is the home folder, project and user scope share one file. */
export function distinctScopes(site: InstallSite): InstallScope[] {
  const own = settingsFile(site.root, site.scope);
  return SCOPES.filter((scope) => scope === site.scope || settingsFile(site.root, scope) !== own);
}
