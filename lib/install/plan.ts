import { handlersIn, withRegistrations } from "../agents/claude/settings_text.ts";
import { piFiles } from "../agents/pi/extension.ts";
import { jsonSchema, SCHEMA_FILE } from "../config/json_schema.ts";
import { CHECKER, HOOKS, SCOPES } from "../protocol/manifest.ts";
import { backupsOf, type Change, currentText } from "../system/file_change.ts";
import { dirname, HOOKS_FOLDER } from "../system/paths.ts";
import type { Bundles } from "./bundles.ts";
import { launcherFiles } from "./launcher.ts";
import { BACKUPS, settingsFiles } from "./places.ts";
import { grantFiles, ownedBy, registrationsFor } from "./registrations.ts";
import { RECORD_FILE, recordText, type Setup } from "./setup.ts";

const SIGNATURE = "Written by vault-hooks install.";

/** The folder may hold the user's own files, under names that we use too. */
function isForeign(path: string): boolean {
  return currentText(path)?.slice(0, 50).includes(SIGNATURE) === false;
}

/** Every file that is ours, as a setup wants it. Those that it has no use for are to go. */
export function ownFiles(setup: Setup, bundles: Bundles): Change[] {
  const folder = `${setup.root}/${HOOKS_FOLDER}`;
  return [
    ...[...HOOKS, CHECKER].map((hook) => {
      const used = !setup.compiled && setup.packs.includes(hook.pack) && !(hook === CHECKER && setup.checker);
      return { path: `${folder}/${hook.name}.mjs`, text: used ? `// ${SIGNATURE}\n${bundles[hook.name]}` : undefined };
    }).filter(({ path, text }) => text !== undefined || !isForeign(path)),
    { path: `${folder}/${SCHEMA_FILE}`, text: jsonSchema() },
    ...launcherFiles(setup),
    ...grantFiles(setup),
    ...piFiles(setup, bundles),
    // Git for Windows would otherwise turn line ends, and sh cannot run a launcher with CRLF.
    ...isForeign(`${folder}/.gitattributes`)
      ? []
      : [{ path: `${folder}/.gitattributes`, text: `# ${SIGNATURE}\n* -text\n` }],
    { path: `${setup.root}/${RECORD_FILE}`, text: recordText(setup) },
  ];
}

/** The settings of all scopes as a setup wants them, so that no hook stands in two. Throws if one is not valid. */
export function settingsChanges(setup: Setup): Change[] {
  const files = settingsFiles(setup.root);
  // In a vault that is the home folder, the project's settings are the user's.
  const scopes = SCOPES.filter((scope) => scope === setup.scope || files[scope] !== files[setup.scope]);
  return scopes.flatMap((scope) => {
    const path = files[scope];
    const backups = `${dirname(path)}/${BACKUPS}`;
    const before = currentText(path);
    const wanted = registrationsFor(scope, setup);
    // Settings that neither hold nor get a hook of ours are none of our business, even if they are broken.
    if (wanted.length === 0 && !before?.includes(".vault-tools")) return [];
    const text = withRegistrations(before ?? "", path, wanted, ownedBy(scope, setup));
    if (text === before) return [];
    return [{ path, backups, text: wanted.length > 0 ? text : asBeforeInstall(text, path, backups) }];
  });
}

/** Taking our hooks out also takes the lists that they leave empty. A backup tells whether the user had those. */
function asBeforeInstall(text: string, path: string, backups: string): string | undefined {
  const essence = (json: string) => {
    const { hooks = {}, ...rest } = JSON.parse(json.trim() || "{}");
    return JSON.stringify([rest, Object.entries<unknown[]>(hooks).filter(([, groups]) => groups.length > 0)]);
  };
  const original = backupsOf(path, backups).find((backup) =>
    handlersIn(backup, path).length === handlersIn(text, path).length
  );
  if (original !== undefined && essence(original) === essence(text)) return original;
  return text.trim() === "{}" ? undefined : text;
}
