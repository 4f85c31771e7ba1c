import { CONFIG_TOOL_NAMES, type EditCall } from "../../protocol/tool_call.ts";
import { resolvePath } from "../../system/paths.ts";
import { parsePatch } from "../../text/parse_patch.ts";

/** A call of `apply_patch`, the tool with which OpenAI's models edit. Its paths start at `cwd`. */
export function patchCall(id: string, patch: string, cwd: string): EditCall {
  const absolute = (path: string) => cwd ? resolvePath(cwd, path) : path;
  const files = parsePatch(patch).map((file) => ({
    ...file,
    path: absolute(file.path),
    movedFrom: file.movedFrom && absolute(file.movedFrom),
  }));
  const newLines = patch.split("\n").filter((line) => line.startsWith("+")).map((line) => line.slice(1));
  return { kind: "edit", id, name: CONFIG_TOOL_NAMES.edit, subject: newLines.join("\n"), path: files[0]?.path, files };
}
