import type { Messages } from "../../messages/en.ts";
import { type CommandLine, processOf } from "../../protocol/hook_command.ts";
import type { InstallScope } from "../../protocol/install_record.ts";
import type { Registrar } from "../../protocol/registrar.ts";
import { onPath } from "../../system/environment.ts";
import { currentText } from "../../system/file_change.ts";
import { exists } from "../../system/look.ts";
import type { VaultRoots } from "../../vault/vault_path.ts";
import { handlersIn } from "../common/settings_text.ts";
import { encodeEvent } from "./encode_event.ts";
import { settingsFile } from "./folders.ts";
import { inspectSettings } from "./inspect_settings.ts";
import { PROJECT_PLACEHOLDER } from "./names.ts";
import { planSettings } from "./plan_settings.ts";

/** Older clients drop `args` in silence, and would start a bare `deno`. */
const OLDEST_CLIENT = "2.1.139";

/** Registers the hooks in Claude Code's settings. */
export const claudeRegistrar: Registrar = {
  projectPlaceholder: PROJECT_PLACEHOLDER,
  scripts: [],
  folders: [".claude"],
  register: planSettings,
  inspect: inspectSettings,
  localHooks,
  userPlaces: () => [settingsFile("", "user")],
  client: {
    title: "Claude Code",
    program: "claude",
    oldest: OLDEST_CLIENT,
    olderRunsNoHook: true,
    tooOld: (version, messages) => messages.agents.claudeTooOld(version, OLDEST_CLIENT),
  },
  remarks,
  encodeEvent,
};

function localHooks(root: string): CommandLine[] {
  const path = settingsFile(root, "local");
  return handlersIn(currentText(path) ?? "", path).map(({ handler }) => handler).filter(processOf);
}

/** Started in a subfolder, the client loads no project settings, and the local ones only from a repository's root. */
function remarks({ root, scope }: VaultRoots & { scope: InstallScope }, messages: Messages): string[] {
  const isRepository = exists(`${root}/.git`);
  const servesSubfolders = scope === "user" || (scope === "local" && isRepository);
  const servesCopilot = scope !== "user" && isRepository;
  return [
    ...servesSubfolders ? [] : [messages.agents.notInSubfolders("Claude Code")],
    ...servesCopilot || !onPath("copilot") ? [] : [messages.agents.copilotLoadsNone],
  ];
}
