// Codex reads the vault's `hooks.json` and the user's. It has no third for what only fits this machine.
import type { Messages } from "../../messages/en.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import type { HookLaunch, Inspection, RegistrationRequest } from "../../protocol/registrar.ts";
import { currentText, type FileChange } from "../../system/file_change.ts";
import { gitIgnoreChanges } from "../../system/git_ignore.ts";
import { displayPath } from "../../system/native_path.ts";
import { basename, dirname } from "../../system/paths.ts";
import { BACKUPS_NAME, TOOLS_FOLDER, VAULT_BACKUPS } from "../../vault/own_paths.ts";
import { asBeforeInstall } from "../common/as_before_install.ts";
import { compareRegistrations } from "../common/compare_registrations.ts";
import { servesVault } from "../common/serves_vault.ts";
import { type Handler, handlersIn, type Registration, withRegistrations } from "../common/settings_text.ts";
import { codexFolder } from "./folders.ts";
import { HOOKS_FILE } from "./names.ts";
import { lineOf, registrationsOf } from "./registrations.ts";

/** One of the two files. */
interface HookFile {
  path: string;
  backups: string;
  wanted: Registration[];
  isOurs(handler: Handler): boolean;
}

/** The file whose hooks run in all of a user's projects. */
export function usersFile(): string {
  return `${codexFolder()}/${basename(HOOKS_FILE)}`;
}

/** The files, with the hooks that belong in each. In a vault that is the home folder, the two are one. */
export function hookFiles({ launches, site }: RegistrationRequest): HookFile[] {
  function hookFile(path: string, backups: string, own: HookLaunch[]): HookFile {
    const place = { inUsersFile: path === usersFile() };
    const wanted = own.flatMap((launch) => registrationsOf(launch, place));
    return { path, backups, wanted, isOurs: (handler) => servesVault(lineOf(handler), site, place) };
  }
  const usersBackups = `${codexFolder()}/${BACKUPS_NAME}`;
  const vaultsFile = `${site.root}/${HOOKS_FILE}`;
  if (vaultsFile === usersFile()) return [hookFile(usersFile(), usersBackups, launches)];

  // Where the project shares the vault's file, the hooks that need a path of this machine go to the user's.
  const goesToUser = ({ scope }: HookLaunch) => scope === "user" || (scope === "local" && site.scope === "project");
  return [
    hookFile(vaultsFile, `${site.root}/${VAULT_BACKUPS}`, launches.filter((launch) => !goesToUser(launch))),
    hookFile(usersFile(), usersBackups, launches.filter(goesToUser)),
  ];
}

/** Both files as they should be. Throws if one that has to change is not valid. */
export function planHookFiles(request: RegistrationRequest): FileChange[] {
  // The file that gets hooks comes first. So an install that is killed leaves them twice, and not nowhere.
  const files = hookFiles(request).sort((a, b) => b.wanted.length - a.wanted.length);
  return [...ignoreVaultsFile(request), ...files.flatMap(planFile)];
}

/** Compares our hooks in the files with what this version would register. It runs nothing. */
export function inspectHookFiles(request: RegistrationRequest, messages: Messages): Inspection {
  const files = hookFiles(request);
  const problems: string[] = [];
  const found = files.flatMap(({ path, wanted, isOurs }) => {
    try {
      const text = currentText(path) ?? "";
      if (wanted.length === 0 && !text.includes(TOOLS_FOLDER)) return [];
      return handlersIn(text, displayPath(request.site.root, path)).filter(({ handler }) => isOurs(handler));
    } catch (error) {
      problems.push(reasonOf(error, messages));
      return [];
    }
  });
  const wanted = files.flatMap((file) => file.wanted);
  return { ...compareRegistrations(found, wanted, lineOf, messages), staleFiles: [], problems };
}

function planFile({ path, backups, wanted, isOurs }: HookFile): FileChange[] {
  const before = currentText(path);
  // A file that neither holds nor gets a hook of ours is none of our business, even if it is broken.
  if (wanted.length === 0 && !before?.includes(TOOLS_FOLDER)) return [];

  // Codex knows a trusted hook, the user's own too, by its place in the file.
  const text = withRegistrations(before ?? "", path, { wanted, isOurs, keepsPlaces: true });
  if (text === before) return [];
  return [{ path, backups, text: wanted.length > 0 ? text : asBeforeInstall(text, path, backups) }];
}

function ignoreVaultsFile({ launches, site }: RegistrationRequest): FileChange[] {
  const holdsPathsOfMachine = site.scope === "local" && launches.length > 0;
  return gitIgnoreChanges(dirname(`${site.root}/${HOOKS_FILE}`), holdsPathsOfMachine ? [basename(HOOKS_FILE)] : []);
}
