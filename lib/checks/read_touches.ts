import { projectVariables } from "../agents/adapters.ts";
import type { ShellCall } from "../protocol/tool_call.ts";
import type { Command, FileEffect } from "../shell/command.ts";
import { effectOnEach } from "../shell/file_effects.ts";
import { overlaps, reaches } from "../shell/files_at.ts";
import { gitCall } from "../shell/git_call.ts";
import { TooComplex } from "../shell/limits.ts";
import { readLine } from "../shell/read_line.ts";
import { operandInVault, resolveOperand } from "../shell/resolve_operand.ts";
import { hasAnyDepth, inFolder, spell, startsUnknown } from "../shell/words.ts";
import { isAbsolute, relative, resolvePath } from "../system/paths.ts";
import type { Vault } from "../vault/open_vault.ts";
import { foldersAbove, isNote } from "../vault/vault_path.ts";
import type { Touch } from "./rulebook_after_change.ts";

const TAKES_AWAY: FileEffect["action"][] = ["delete", "trash", "move"];

/** What a command line has touched in the vault. `cwd` is the working folder at its end. */
export function readTouches(vault: Vault, call: ShellCall, cwd: string): Touch[] {
  try {
    return touchesOfLine(vault, call, cwd);
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    // A line that cannot be read may have touched anything.
    return [{ path: ".", isGone: true, reaches: () => true }];
  }
}

function touchesOfLine(vault: Vault, call: ShellCall, cwd: string): Touch[] {
  const end = resolvePath(vault.root, cwd || ".");
  const line = readLine(call.dialect, call.line, end, projectVariables(vault.root));

  const touches: Touch[] = [];
  for (const effect of line.commands.flatMap(effectsOf)) {
    if (effect.action === "mkdir") continue;
    for (const operand of placesOf(vault, effect.path, end, line.cwd)) {
      const pattern = operandInVault(vault, end, operand);
      if (pattern !== undefined) touches.push(touchOf(pattern, effect));
    }
  }
  return touches;
}

/** The reader leaves out the files that git puts back. A branch or an option among them reaches no instruction. */
function effectsOf({ name, args, cwd, effects }: Command): FileEffect[] {
  const git = name === "git" ? gitCall(args) : undefined;
  if (git?.verb !== "checkout" && git?.verb !== "restore") return effects;
  const paths = git.rest.map((path) => inFolder(cwd, inFolder(git.folder ?? "", path)));
  return effectOnEach("write", paths, { recursive: true });
}

/** Where an operand may lie. A guess too many costs no more than a run of the checker. */
function placesOf({ root }: Vault, operand: string, end: string, changeOfFolder: string): string[] {
  // The hook may not read the environment. But if `~/x` is in the vault, home is the root or a folder above it.
  if (startsUnknown(operand)) {
    const slash = operand.indexOf("/");
    return slash < 0 ? [] : [...foldersAbove(root), root].map((folder) => folder + operand.slice(slash));
  }

  const path = resolveOperand(end, operand);
  if (changeOfFolder === "" || isAbsolute(operand)) return [path];
  // The client reports only the folder after the line's `cd`, or the root if that left the project.
  const fromLastFolder = relative(resolveOperand(end, changeOfFolder), path);
  return [resolveOperand(root, operand), resolveOperand(end, fromLastFolder)];
}

/** Writing into a folder leaves what else is in it alone, while deleting or moving it does not. */
function touchOf(pattern: string, effect: FileEffect): Touch {
  const isGone = TAKES_AWAY.includes(effect.action);
  const goesDeeper = isGone || Boolean(effect.recursive) || hasAnyDepth(pattern);
  const depth = pattern.split("/").filter(Boolean).length;
  return {
    path: spell(pattern) || ".",
    isGone,
    reaches(place) {
      if (!goesDeeper && depth < place.split("/").length) return false;
      return isNote(place) ? reaches(pattern, place) : overlaps(pattern, place);
    },
  };
}
