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
    // The client does not tell whether a file was there. The guard refuses the call if that would cost a note.
    created: file.meantAsNew,
  }));
  const newLines = patch.split("\n").filter((line) => line.startsWith("+")).map((line) => line.slice(1));
  const name = files.every((file) => file.overwrites) ? CONFIG_TOOL_NAMES.write : CONFIG_TOOL_NAMES.edit;
  return { kind: "edit", id, name, subject: newLines.join("\n"), path: files[0]?.path, files };
}
