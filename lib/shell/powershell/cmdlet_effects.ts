import type { FileEffect } from "../command.ts";
import { effectOnEach, transferEffects } from "../file_effects.ts";
import { isPattern, lastName, UNKNOWN } from "../words.ts";
import { childItems } from "./child_items.ts";
import type { CmdletCall } from "./cmdlet_call.ts";
import type { Cmdlet } from "./cmdlet_of.ts";

/** What one of PowerShell's own commands does to files. */
export function cmdletEffects(cmdlet: Cmdlet, call: CmdletCall): FileEffect[] {
  const { named, paths, target } = call;
  if (named.has("whatif")) return [];

  switch (cmdlet) {
    case "remove-item":
      return removeItemEffects(call);
    case "move-item":
    case "copy-item":
      return transferEffects(paths, target ?? ".", { move: cmdlet === "move-item" });
    case "rename-item":
      return paths.flatMap((path) => renameItemEffects(path, target ?? UNKNOWN));
    case "new-item":
      return effectOnEach(makesFolder(call) ? "mkdir" : "write", newItemPaths(call));
    case "mkdir":
      return effectOnEach("mkdir", newItemPaths(call));
    case "set-content":
    case "out-file":
    case "tee-object":
      return effectOnEach(named.has("append") ? "write" : "replace", paths);
    case "add-content":
      return effectOnEach("write", paths);
    case "clear-content":
      // To empty many files loses as much as to delete them.
      return [...effectOnEach("delete", paths.filter(isPattern)), ...effectOnEach("replace", paths)];
    case "format-volume":
      return [{ action: "wipe", path: named.get("driveletter")?.[0] ?? "a disk" }];
    default:
      return [];
  }
}

function removeItemEffects(call: CmdletCall): FileEffect[] {
  const { named, paths } = call;
  const hasFilter = named.has("include") || named.has("exclude") || named.has("filter");
  // Without -Recurse, PowerShell asks about a folder that is not empty, and may be told yes.
  const recursive = named.has("recurse") ? true : "known";
  return effectOnEach("delete", hasFilter ? childItems(paths, call) : paths, { recursive });
}

/** The new name is one in the same folder, and never a folder to move into. */
function renameItemEffects(path: string, newName: string): FileEffect[] {
  const renamed = `${path}/../${lastName(newName)}`;
  return [
    { action: "move", path, to: renamed, recursive: "known" },
    { action: "write", path: renamed, isTarget: true },
  ];
}

/** Any start of "Directory" will do as the type. */
function makesFolder({ named }: CmdletCall): boolean {
  const type = named.get("itemtype") ?? named.get("type");
  return /^d/i.test(type?.[0] ?? "");
}

/** With -Name, the path is the folder in which the item is made. */
function newItemPaths({ named, paths, target }: CmdletCall): string[] {
  return target && named.has("name") ? [`${paths[0] ?? "."}/${target}`] : paths;
}
