// Codex skips a hook that the user has not trusted, and `codex exec` does so without a word.
import type { Messages } from "../../messages/en.ts";
import type { ClientVerdict, RegistrationRequest } from "../../protocol/registrar.ts";
import { onPath } from "../../system/environment.ts";
import { nativePath } from "../../system/native_path.ts";
import { pathKey } from "../../system/paths.ts";
import { realPath } from "../../system/real_path.ts";
import { hookFiles } from "./hook_files.ts";
import { listHooks } from "./list_hooks.ts";

/** An administrator's hooks need no trust. */
const TRUSTED = ["trusted", "managed"];

/** Whether Codex, started in the vault's root, runs all of our hooks. */
export async function checkTrust(request: RegistrationRequest, messages: Messages): Promise<ClientVerdict> {
  const say = messages.agents.codex;
  const program = onPath("codex");
  if (!program) return { remarks: [], problems: [say.trustUnknown(say.notOnPath)] };
  const listing = await listHooks(program, nativePath(request.site.root)).catch(() => undefined);
  if (!listing) return { remarks: [], problems: [say.trustUnknown(say.noAnswer)] };

  const keyOf = (path: string) => pathKey(realPath(path));
  const problems: string[] = [];
  const ours = hookFiles(request).flatMap(({ path, wanted }) => {
    const commands = wanted.flatMap(({ handler }) => [handler.command, handler.commandWindows]);
    const inFile = listing.hooks.filter((hook) => keyOf(hook.sourcePath) === keyOf(path));
    if (wanted.length > 0 && inFile.length === 0) problems.push(say.notLoaded(nativePath(path), listing.warnings));
    // Those that differ from this version's are named by the comparison of the files.
    return inFile.filter((hook) => commands.includes(hook.command));
  });

  const untrusted = ours.filter((hook) => !TRUSTED.includes(hook.trustStatus)).length;
  const switchedOff = ours.filter((hook) => !hook.enabled).length;
  if (untrusted > 0) problems.push(say.untrusted(untrusted, ours.length));
  if (switchedOff > 0) problems.push(say.switchedOff(switchedOff, ours.length));
  return { remarks: problems.length === 0 && ours.length > 0 ? [say.allTrusted(ours.length)] : [], problems };
}
