import type { RegistrationRequest } from "../../protocol/registrar.ts";
import { currentText, type FileChange } from "../../system/file_change.ts";
import { gitIgnoreChanges } from "../../system/git_ignore.ts";
import { basename, dirname } from "../../system/paths.ts";
import { BACKUPS_NAME, TOOLS_FOLDER } from "../../vault/own_paths.ts";
import { asBeforeInstall } from "../common/as_before_install.ts";
import { servesVault } from "../common/serves_vault.ts";
import { type Handler, withRegistrations } from "../common/settings_text.ts";
import { distinctScopes, settingsFile } from "./folders.ts";
import { registrationsFor } from "./registrations.ts";

/** The settings of all scopes as they should be, so that no hook stands in two. Throws if one is not valid. */
export function planSettings(request: RegistrationRequest): FileChange[] {
  const { launches, site } = request;
  const isLocal = launches.some((launch) => launch.scope === "local");
  const localFile = settingsFile(site.root, "local");
  const changes = gitIgnoreChanges(dirname(localFile), isLocal ? [basename(localFile)] : []);
  // The scope that gets the hooks comes first. So an install that is killed leaves them twice, and not nowhere.
  for (const scope of new Set([site.scope, ...distinctScopes(site)])) {
    const path = settingsFile(site.root, scope);
    const before = currentText(path);
    const wanted = registrationsFor(scope, request);
    // Settings that neither hold nor get a hook of ours are none of our business, even if they are broken.
    if (wanted.length === 0 && !before?.includes(TOOLS_FOLDER)) continue;

    const isOurs = (handler: Handler) => servesVault(handler, site, { inUsersFile: scope === "user" });
    const text = withRegistrations(before ?? "", path, { wanted, isOurs });
    if (text === before) continue;
    const backups = `${dirname(path)}/${BACKUPS_NAME}`;
    changes.push({ path, backups, text: wanted.length > 0 ? text : asBeforeInstall(text, path, backups) });
  }
  return changes;
}
