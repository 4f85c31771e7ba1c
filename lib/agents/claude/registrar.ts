import type { Messages } from "../../messages/en.ts";
import { type CommandLine, hookOf } from "../../protocol/hook_command.ts";
import type { Registrar } from "../../protocol/registrar.ts";
import { onPath } from "../../system/environment.ts";
import { currentText } from "../../system/file_change.ts";
import { isOlder } from "../../system/is_older.ts";
import { runProgram } from "../../system/run_program.ts";
import { encodeEvent } from "./encode_event.ts";
import { settingsFile } from "./folders.ts";
import { inspectSettings } from "./inspect_settings.ts";
import { planSettings } from "./plan_settings.ts";
import { PROJECT_PLACEHOLDER } from "./registrations.ts";
import { handlersIn } from "./settings_text.ts";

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
  checkVersion,
  encodeEvent,
};

function localHooks(root: string): CommandLine[] {
  const path = settingsFile(root, "local");
  return handlersIn(currentText(path) ?? "", path).map(({ handler }) => handler).filter(hookOf);
}

async function checkVersion(messages: Messages): Promise<string[]> {
  const client = onPath("claude");
  if (!client) return [];
  // A client that cannot tell its version may still work, so that is no reason to refuse.
  const outcome = await runProgram(client, ["--version"], { timeoutMs: 10_000 }).catch(() => undefined);
  const version = outcome?.stdout.match(/\d+\.\d+\.\d+/)?.[0];
  return version && isOlder(version, OLDEST_CLIENT) ? [messages.install.claudeTooOld(version, OLDEST_CLIENT)] : [];
}
