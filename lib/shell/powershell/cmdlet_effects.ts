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
      return transferEffects(target ?? ".", {
        sources: hasFilter(call) ? childItems(paths, call) : paths,
        move: cmdlet === "move-item",
        overwrites: cmdlet === "copy-item" || named.has("force"),
        oneByOne: true,
        mergesFolders: named.has("recurse"),
      });
    case "rename-item":
      return paths.flatMap((path) => renameItemEffects(path, target ?? UNKNOWN));
    case "new-item":
      return newItemEffects(call);
    case "mkdir":
      return effectOnEach("mkdir", newItemPaths(call));
    case "set-content":
    case "out-file":
    case "tee-object":
      return named.has("append") ? effectOnEach("write", paths) : replaceEffects(call);
    case "add-content":
      return effectOnEach("write", paths);
    case "clear-content":
      // To empty many files loses as much as to delete them.
      return [
        ...effectOnEach("delete", paths.filter(isPattern)),
        ...effectOnEach("replace", paths, { emptied: "onRequest" }),
      ];
    case "format-volume":
      return [{ action: "wipe", path: named.get("driveletter")?.[0] ?? "a disk" }];
    default:
      return [];
  }
}

function removeItemEffects(call: CmdletCall): FileEffect[] {
  const { named, paths } = call;
  // Without -Recurse, PowerShell asks about a folder that is not empty, and may be told yes.
  const recursive = named.has("recurse") ? true : "known";
  return effectOnEach("delete", hasFilter(call) ? childItems(paths, call) : paths, { recursive });
}

function replaceEffects({ paths, content }: CmdletCall): FileEffect[] {
  const empties = content.length === 1 && content[0] === "";
  return effectOnEach("replace", paths, empties ? { emptied: "onRequest" } : {});
}

function hasFilter({ named }: CmdletCall): boolean {
  return named.has("include") || named.has("exclude") || named.has("filter");
}

/** Unlike `touch`, New-Item with -Force empties a file that is there. */
function newItemEffects(call: CmdletCall): FileEffect[] {
  if (makesFolder(call)) return effectOnEach("mkdir", newItemPaths(call));
  const empties = call.named.has("force") && !call.named.has("value") && !call.named.has("target");
  return effectOnEach("write", newItemPaths(call), empties ? { emptied: "onRequest" } : {});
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
