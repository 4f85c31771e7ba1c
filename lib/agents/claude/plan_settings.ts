import type { RegistrationRequest } from "../../protocol/registrar.ts";
import { backupsOf, currentText, type FileChange } from "../../system/file_change.ts";
import { gitIgnoreChanges } from "../../system/git_ignore.ts";
import { basename, dirname } from "../../system/paths.ts";
import { BACKUPS_NAME, TOOLS_FOLDER } from "../../vault/own_paths.ts";
import { distinctScopes, settingsFile } from "./folders.ts";
import { registrationsFor, servesVault } from "./registrations.ts";
import { handlersIn, withRegistrations } from "./settings_text.ts";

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

    const text = withRegistrations(before ?? "", path, wanted, (handler) => servesVault(handler, scope, site));
    if (text === before) continue;
    const backups = `${dirname(path)}/${BACKUPS_NAME}`;
    changes.push({ path, backups, text: wanted.length > 0 ? text : asBeforeInstall(text, path, backups) });
  }
  return changes;
}

/** Taking our hooks out also takes the lists that they leave empty. A backup tells whether the user had those. */
function asBeforeInstall(text: string, path: string, backups: string): string | undefined {
  const handlerCount = handlersIn(text, path).length;
  const original = backupsOf(path, backups).find((backup) => handlersIn(backup, path).length === handlerCount);
  if (original !== undefined && withoutEmptyEvents(original) === withoutEmptyEvents(text)) return original;
  // To remove a link would leave the hooks in the file behind it.
  return text.trim() === "{}" && !Deno.lstatSync(path).isSymlink ? undefined : text;
}

/** Settings in a form to compare. */
function withoutEmptyEvents(text: string): string {
  const { hooks = {}, ...rest } = JSON.parse(text.trim() || "{}");
  const events = Object.entries<unknown[]>(hooks).filter(([, groups]) => groups.length > 0);
  return JSON.stringify([rest, events]);
}
