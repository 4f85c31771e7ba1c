import { editedPaths, type ToolCall } from "../protocol/tool_call.ts";
import { look } from "../system/look.ts";
import { basename, dirname, resolvePath } from "../system/paths.ts";
import { realPath } from "../system/real_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { vaultPath } from "../vault/vault_path.ts";
import type { Reach } from "./reach.ts";
import { isDocument, isFollowed } from "./what_is_followed.ts";

/** Text in the JSON of a tool's arguments that is short enough to be a path. */
const SHORT_JSON_TEXT = /"(?:[^"\\]|\\.){1,300}"/g;
const STARTS_SCRIPT = /^\s*(?:python[\d.]*|py|node|deno|npm|npx|make|uv|\.\/\S+)(?:\s|$)/;
/** The commonest lines of all. Loading the reader for them would take longer than the rest of the hook. */
const PLAINLY_READS = /^(?:ls|pwd|cat|head|tail|wc|grep)(?: [\w ./*-]*)?$/;
const MAX_ARGUMENTS_LENGTH = 10_000;

/** What a call may write in a vault. Undefined if it is known to write nothing there, and so needs no scan. */
export async function reachOf(vault: Vault, call: ToolCall, cwd: string): Promise<Reach | undefined> {
  switch (call.kind) {
    case "edit": {
      const named = [...new Set(editedPaths(call).flatMap((path) => pathsOfEdit(vault, path)))];
      return named.length > 0 ? { isEdit: true, named } : undefined;
    }
    case "shell":
      if (PLAINLY_READS.test(call.line)) return undefined;
      if (plainlyRunsScript(call.line)) return { isEdit: false, named: [] };
      return (await import("./shell_reach.ts")).shellReach(vault, call, cwd);
    case "external":
      return { isEdit: false, named: pathsInArguments(vault, call) };
    default:
      return undefined;
  }
}

/** Such a line may write, and names no note. Reading it would tell no more, and loading the reader takes time. */
function plainlyRunsScript(line: string): boolean {
  return STARTS_SCRIPT.test(line) && !line.split(/[\s"'`;&|()<>]+/).some(isDocument);
}

/** The file behind any symbolic links, and the link itself, which an editor may replace by a file. */
function pathsOfEdit(vault: Vault, path: string): string[] {
  const absolute = resolvePath(vault.root, path);
  const real = realPath(absolute);
  const entry = look(() => Deno.lstatSync(absolute));
  const isLink = entry.kind === "found" && entry.value.isSymlink;
  const candidates = isLink ? [real, `${realPath(dirname(absolute))}/${basename(absolute)}`] : [real];
  return candidates.flatMap((candidate) => vaultPath(vault, candidate) || []).filter(isFollowed);
}

/** Nothing is known of such a tool's arguments, so any of them may be a path. */
function pathsInArguments(vault: Vault, call: ToolCall): string[] {
  const texts = call.subject.slice(0, MAX_ARGUMENTS_LENGTH).match(SHORT_JSON_TEXT) ?? [];
  const candidates = [call.path ?? "", ...texts.map((text) => text.slice(1, -1))];
  return candidates.filter(isDocument).flatMap((candidate) => vaultPath(vault, candidate) || []);
}
