import { projectVariables } from "../agents/mod.ts";
import { isAbsent } from "../instructions/mod.ts";
import type { ShellCall } from "../protocol/mod.ts";
import {
  type Command,
  effectOnEach,
  type FileEffect,
  gitCall,
  hasAnyDepth,
  inFolder,
  isLiteral,
  onlyReads,
  operandInVault,
  overlaps,
  reaches,
  readLine,
  resolveOperand,
  spell,
  startsUnknown,
  takesAway,
  TooComplex,
} from "../shell/mod.ts";
import { isAbsolute, relative, resolvePath } from "../system/mod.ts";
import { foldersAbove, isNote, type Vault } from "../vault/mod.ts";
import { mayDoHarm } from "./prefilter.ts";
import type { ChangedPath } from "./rulebook_after_change.ts";

/** Where a line has run. */
interface LineFolders {
  vault: Vault;
  /** The working folder at its end, as the client reports it. */
  end: string;
  /** Where its `cd` commands lead from its start. Empty if it has none. */
  cdPath: string;
}

/** What stands before a path in `--output=a.md`, `of=a.md` and `-oa.md`. */
const OPTION_NAME = /^(?:[\w-]+=|-[a-zA-Z])/;
const FOLDER_OR_EXTENSION = /\/|\.\w+$/;

/** What a command line may have changed in the vault. `cwd` is the working folder at its end. */
export function readChangedPaths(vault: Vault, call: ShellCall, cwd: string): ChangedPath[] {
  try {
    return changesOfLine(vault, call, resolvePath(vault.root, cwd || "."));
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    // A line that cannot be read may have changed anything.
    return [{ path: ".", isGone: true, affects: () => true }];
  }
}

function changesOfLine(vault: Vault, call: ShellCall, end: string): ChangedPath[] {
  const line = readLine(call.dialect, call.line, end, projectVariables(vault.root));
  const folders = { vault, end, cdPath: line.cwd };
  const mayRemove = mayDoHarm(call);

  return line.commands.flatMap((command) => {
    const effects = effectsOf(command);
    if (effects.length > 0) return effects.flatMap((effect) => changesOfEffect(folders, effect));
    return onlyReads(call.dialect, call.line, [command]) ? [] : changesOfUnknownCommand(folders, command, mayRemove);
  });
}

/** The reader leaves out the files that git puts back. A branch or an option among them reaches no instruction. */
function effectsOf({ name, args, cwd, effects }: Command): FileEffect[] {
  const git = name === "git" ? gitCall(args) : undefined;
  if (git?.verb !== "checkout" && git?.verb !== "restore") return effects;
  const paths = git.rest.map((path) => inFolder(cwd, inFolder(git.folder ?? "", path)));
  return effectOnEach("write", paths, { recursive: true });
}

function changesOfEffect(folders: LineFolders, { action, path, recursive }: FileEffect): ChangedPath[] {
  if (action === "mkdir") return [];
  const isGone = takesAway(action);
  // Writing into a folder leaves what else is in it alone, while deleting or moving it does not.
  const withContents = isGone || Boolean(recursive);
  return patternsInVault(folders, path).map((pattern) => changedPath(pattern, { isGone, withContents }));
}

/** A command whose effects the reader does not know may have changed all that it names, and the folder of its `cd`. */
function changesOfUnknownCommand(folders: LineFolders, { args, cwd }: Command, mayRemove: boolean): ChangedPath[] {
  const operands = args.map((arg) => arg.replace(OPTION_NAME, "")).filter(Boolean);
  const named = [cwd, ...operands.map((operand) => inFolder(cwd, operand))].filter(Boolean);

  const changes: ChangedPath[] = [];
  for (const pattern of named.flatMap((path) => patternsInVault(folders, path))) {
    // The whole vault, as in `git add .`, names no instruction.
    if (pattern === "") continue;

    const isGone = isLiteral(pattern) && isAbsent(folders.vault.root, pattern);
    // A word such as `build` is no file that was removed, and is not worth reading all instructions for.
    const isMereWord = isGone && !mayRemove && !FOLDER_OR_EXTENSION.test(pattern);
    if (!isMereWord) changes.push(changedPath(pattern, { isGone, withContents: true }));
  }
  return changes;
}

/** The vault paths or patterns that an operand may mean. A guess too many costs no more than a run of the checker. */
function patternsInVault(folders: LineFolders, operand: string): string[] {
  const { vault, end } = folders;
  const paths = startsUnknown(operand) ? pathsFromUnknownStart(vault, operand) : pathsFromLineStart(folders, operand);
  return paths.map((path) => operandInVault(vault, end, path)).filter((pattern) => pattern !== undefined);
}

/** The hook may not read the environment. But if `~/x` is in the vault, home is the root or a folder above it. */
function pathsFromUnknownStart({ root }: Vault, operand: string): string[] {
  const slash = operand.indexOf("/");
  if (slash < 0) return [];
  return [...foldersAbove(root), root].map((folder) => folder + operand.slice(slash));
}

/** An operand is relative to the folder in which its line started. The client reports only the one in which it ended. */
function pathsFromLineStart({ vault, end, cdPath }: LineFolders, operand: string): string[] {
  const ifStartedAtEnd = resolveOperand(end, operand);
  if (cdPath === "" || isAbsolute(operand)) return [ifStartedAtEnd];

  // The way from the last folder to the operand is the same wherever the line started.
  const fromLastFolder = relative(resolveOperand(end, cdPath), ifStartedAtEnd);
  // After a `cd` out of the project the client reports the root, where most lines start.
  const ifStartedAtRoot = resolveOperand(vault.root, operand);
  return [ifStartedAtRoot, resolveOperand(end, fromLastFolder)];
}

function changedPath(
  pattern: string,
  { isGone, withContents }: { isGone: boolean; withContents: boolean },
): ChangedPath {
  const goesDeeper = withContents || hasAnyDepth(pattern);
  const depth = pattern.split("/").filter(Boolean).length;
  return {
    path: spell(pattern) || ".",
    isGone,
    affects(place) {
      if (!goesDeeper && depth < place.split("/").length) return false;
      return isNote(place) ? reaches(pattern, place) : overlaps(pattern, place);
    },
  };
}
