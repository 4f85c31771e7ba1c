import { type CommandLine, processOf } from "../../protocol/hook_command.ts";
import { parseHookOptions } from "../../protocol/hook_options.ts";
import type { InstallSite } from "../../protocol/registrar.ts";
import { resolvePath } from "../../system/paths.ts";
import { realPath } from "../../system/real_path.ts";

/** Whether a command line starts a hook of ours for this vault. The user's settings serve many. */
export function servesVault(line: CommandLine, site: InstallSite, { inUsersFile }: { inUsersFile: boolean }): boolean {
  if (!processOf(line)) return false;
  if (!inUsersFile) return true;
  const vault = resolvePath(site.root, parseHookOptions(line.args).vault ?? "");
  return vault === site.movedFrom?.root || realPath(vault) === site.realRoot;
}
