// Works out from a command line what the command changed. This is the fallback for when the history cannot tell.
//
// A line leaves two things open: the folder in which it started, and the values of variables such as $HOME.
// `readOperands` serves the link check. It takes the one likeliest reading, since a wrong guess is a false alarm.
// `readChangedPaths` serves the rulebook. It takes all readings, since a wrong guess only costs a run of the checker.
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
  isWildcardOnly,
  onlyReads,
  operandInVault,
  overlaps,
  ownCall,
  reaches,
  readLine,
  resolveOperand,
  spell,
  startsUnknown,
  takesAway,
  TooComplex,
} from "../shell/mod.ts";
import { isAbsolute, pathKey, relative, resolvePath } from "../system/mod.ts";
import { foldersAbove, isFolder, isNote, isVisible, splitPath, type Vault } from "../vault/mod.ts";
import { mayDoHarm } from "./prefilter.ts";
import type { ChangedPath } from "./rulebook_after_change.ts";

/** A vault path or pattern that a command took away, and where in the vault it went. */
export interface Operand {
  path: string;
  to?: string;
}

/** What a command line took away. */
interface Operands {
  operands: Operand[];
  /** The line also runs a program that rewrites links. */
  mendsLinks: boolean;
  /** It does more than to move and to read. */
  mayHaveEdited: boolean;
}

const NAMES_HOME = /~|HOME|USERPROFILE/i;

/** Reads what a command line moved or deleted. `cwd` is the working folder at its end. */
export function readOperands(vault: Vault, call: ShellCall, cwd: string): Operands {
  const known = operandsOf(call, parseCall(vault, call, cwd));
  if (!NAMES_HOME.test(call.line)) return known;

  // The hook may not read the environment. But if `~/x` is in the vault, home is one of the folders above it.
  for (const home of foldersAbove(vault.root).filter(Boolean).reverse()) {
    const guessed = operandsOf(call, parseCall(vault, call, cwd, { HOME: home, USERPROFILE: home }));
    if (guessed.operands.length > known.operands.length) return guessed;
  }
  return known;
}

function operandsOf(call: ShellCall, line: ParsedLine): Operands {
  const { vault } = line;
  const start = startingFolder(line);
  function inVault(operand = ""): string | undefined {
    const path = operandInVault(vault, start, operand);
    return path !== undefined && isVisible(path) ? path : undefined;
  }

  const operands: Operand[] = [];
  for (const effect of line.commands.flatMap((command) => command.effects)) {
    const path = takesAway(effect.action) ? inVault(effect.path) : undefined;
    if (path && !tookNothing(vault, path)) operands.push({ path, to: inVault(effect.to) });
  }
  const mendsLinks = line.commands.some(({ name, args }) =>
    name === "obsidian" || args.includes("--repair") || ownCall(name, args)?.operands[0] === "mv"
  );
  const mayHaveEdited = line.commands.some((command) =>
    !onlyMoves(command) && !onlyReads(call.dialect, call.line, [command])
  );
  return { operands, mendsLinks, mayHaveEdited };
}

function onlyMoves({ effects }: Command): boolean {
  return effects.length > 0 &&
    effects.every(({ action, isTarget }) => action === "move" || action === "mkdir" || isTarget);
}

/** A wildcard in a folder that is not there has matched nothing. */
function tookNothing(vault: Vault, pattern: string): boolean {
  const { folder } = splitPath(pattern);
  return isWildcardOnly(pattern) && isLiteral(folder) && !isFolder(vault.root, folder);
}

/** The folder in which a line began. Once it has run, the client reports only `end`, the one after its `cd`. */
function startingFolder({ vault, end, cdPath }: ParsedLine): string {
  const wayBack = cdPath.replace(/[^/\\]+/g, (name) => name === "." ? "." : "..");
  const candidates = [vault.root, resolvePath(end, wayBack || ".")];
  return candidates.find((start) => pathKey(resolveOperand(start, cdPath || ".")) === pathKey(end)) ?? end;
}

/** What a command line may have changed in the vault. `cwd` is the working folder at its end. */
export function readChangedPaths(vault: Vault, call: ShellCall, cwd: string): ChangedPath[] {
  try {
    const line = parseCall(vault, call, cwd);
    const mayRemove = mayDoHarm(call);
    return line.commands.flatMap((command) => {
      const effects = effectsOf(command);
      if (effects.length > 0) return effects.flatMap((effect) => changesOfEffect(line, effect));
      return onlyReads(call.dialect, call.line, [command]) ? [] : changesOfUnknownCommand(line, command, mayRemove);
    });
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    // A line that cannot be read may have changed anything.
    return [{ path: ".", isGone: true, affects: () => true }];
  }
}

/** The reader leaves out the files that git puts back. A branch or an option among them reaches no instruction. */
function effectsOf({ name, args, cwd, effects }: Command): FileEffect[] {
  const git = name === "git" ? gitCall(args) : undefined;
  if (git?.verb !== "checkout" && git?.verb !== "restore") return effects;
  const paths = git.rest.map((path) => inFolder(cwd, inFolder(git.folder ?? "", path)));
  return effectOnEach("write", paths, { recursive: true });
}

function changesOfEffect(line: ParsedLine, { action, path, recursive }: FileEffect): ChangedPath[] {
  if (action === "mkdir") return [];
  const isGone = takesAway(action);
  // Writing into a folder leaves what else is in it alone, while deleting or moving it does not.
  const withContents = isGone || Boolean(recursive);
  return patternsInVault(line, path).map((pattern) => changedPath(pattern, { isGone, withContents }));
}

/** What stands before a path in `--output=a.md`, `of=a.md` and `-oa.md`. */
const OPTION_NAME = /^(?:[\w-]+=|-[a-zA-Z])/;
const FOLDER_OR_EXTENSION = /\/|\.\w+$/;

/** A command whose effects the reader does not know may have changed all that it names, and the folder of its `cd`. */
function changesOfUnknownCommand(line: ParsedLine, { args, cwd }: Command, mayRemove: boolean): ChangedPath[] {
  const operands = args.map((arg) => arg.replace(OPTION_NAME, "")).filter(Boolean);
  const named = [cwd, ...operands.map((operand) => inFolder(cwd, operand))].filter(Boolean);

  const changes: ChangedPath[] = [];
  for (const pattern of named.flatMap((path) => patternsInVault(line, path))) {
    // The whole vault, as in `git add .`, names no instruction.
    if (pattern === "") continue;

    const isGone = isLiteral(pattern) && isAbsent(line.vault.root, pattern);
    // A word such as `build` is no file that was removed, and is not worth reading all instructions for.
    const isMereWord = isGone && !mayRemove && !FOLDER_OR_EXTENSION.test(pattern);
    if (!isMereWord) changes.push(changedPath(pattern, { isGone, withContents: true }));
  }
  return changes;
}

/** The vault paths or patterns that an operand may mean. A guess too many costs no more than a run of the checker. */
function patternsInVault(line: ParsedLine, operand: string): string[] {
  const { vault, end } = line;
  const paths = startsUnknown(operand) ? pathsFromUnknownStart(vault, operand) : pathsFromLineStart(line, operand);
  return paths.map((path) => operandInVault(vault, end, path)).filter((pattern) => pattern !== undefined);
}

/** The hook may not read the environment. But if `~/x` is in the vault, home is the root or a folder above it. */
function pathsFromUnknownStart({ root }: Vault, operand: string): string[] {
  const slash = operand.indexOf("/");
  if (slash < 0) return [];
  return [...foldersAbove(root), root].map((folder) => folder + operand.slice(slash));
}

/** An operand is relative to the folder in which its line started. The client reports only the one in which it ended. */
function pathsFromLineStart({ vault, end, cdPath }: ParsedLine, operand: string): string[] {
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

/** The commands of a line, and where they ran. */
interface ParsedLine {
  vault: Vault;
  commands: Command[];
  /** The working folder after the line has run. The client does not report the folder in which it started. */
  end: string;
  /** Where the line's `cd` commands lead from its starting folder: `a/b` for `cd a && cd b`. Empty without a `cd`. */
  cdPath: string;
}

function parseCall(vault: Vault, call: ShellCall, cwd: string, variables: Record<string, string> = {}): ParsedLine {
  const end = resolvePath(vault.root, cwd || ".");
  const line = readLine(call.dialect, call.line, end, { ...projectVariables(vault.root), ...variables });
  return { vault, commands: line.commands, end, cdPath: line.cwd };
}
