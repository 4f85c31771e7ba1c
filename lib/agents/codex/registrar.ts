import type { Messages } from "../../messages/en.ts";
import { type CommandLine, processOf } from "../../protocol/hook_command.ts";
import { parseHookOptions } from "../../protocol/hook_options.ts";
import type { InstallRecord } from "../../protocol/install_record.ts";
import type { Registrar } from "../../protocol/registrar.ts";
import { currentText } from "../../system/file_change.ts";
import { exists, look } from "../../system/look.ts";
import { realPath } from "../../system/real_path.ts";
import { TOOLS_FOLDER } from "../../vault/own_paths.ts";
import type { VaultRoots } from "../../vault/vault_path.ts";
import { handlersIn } from "../common/settings_text.ts";
import { checkTrust } from "./check_trust.ts";
import { encodeCodexEvent } from "./encode_event.ts";
import { codexFolder } from "./folders.ts";
import { inspectHookFiles, planHookFiles, usersFile } from "./hook_files.ts";
import { HOOKS_FILE } from "./names.ts";
import { lineOf, START_FOLDER } from "./registrations.ts";

/** No older one has been tested. */
const OLDEST_CLIENT = "0.177.3";

/** Registers the hooks in Codex's `hooks.json`. */
export const codexRegistrar: Registrar = {
  projectPlaceholder: START_FOLDER.placeholder,
  scripts: [],
  folders: [".codex"],
  register: planHookFiles,
  inspect: inspectHookFiles,
  localHooks,
  userPlaces: () => [usersFile(), `${codexFolder()}/config.toml`],
  client: {
    title: "Codex",
    program: "codex",
    oldest: OLDEST_CLIENT,
    olderRunsNoHook: false,
    tooOld: (version, messages) => messages.agents.codex.tooOld(version, OLDEST_CLIENT),
  },
  trust: { howToGive: (messages) => messages.agents.codex.howToTrust, check: checkTrust },
  remarks,
  encodeEvent: encodeCodexEvent,
};

function localHooks(root: string): CommandLine[] {
  const text = currentText(usersFile());
  const lines = text?.includes(TOOLS_FOLDER) ? handlersIn(text, usersFile()).map(({ handler }) => lineOf(handler)) : [];
  return lines.filter((line) =>
    processOf(line) && realPath(parseHookOptions(line.args).vault ?? "/") === realPath(root)
  );
}

function remarks(
  { root, scope, packs }: VaultRoots & Pick<InstallRecord, "scope" | "packs">,
  messages: Messages,
): string[] {
  const say = messages.agents;
  const isRepository = exists(`${root}/.git`);
  const lines: string[] = [];
  // Started in a subfolder, Codex finds the vault's hooks only if that is a repository's root.
  if (scope !== "user" && !isRepository) lines.push(say.notInSubfolders("Codex"));
  if (scope === "local" && isRepository && hasUsersHooks(`${root}/${HOOKS_FILE}`)) {
    lines.push(say.codex.sharedFile(HOOKS_FILE));
  }
  if (packs.includes("guard")) lines.push(say.codex.unseenInput);
  return lines;
}

/** A file that cannot be read is named by the plan, or by the inspection. */
function hasUsersHooks(path: string): boolean {
  const found = look(() => handlersIn(currentText(path) ?? "", path));
  return found.kind === "found" && found.value.some(({ handler }) => !processOf(lineOf(handler)));
}
