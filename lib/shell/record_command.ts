import type { Command, FileEffect } from "./command.ts";
import { countUsage } from "./limits.ts";
import { addToPipeline, filesReadBy } from "./pipeline_files.ts";
import type { Scope } from "./scope.ts";
import { inFolder, UNKNOWN_LIST, withUnknownAs } from "./words.ts";

/** Paths that name no file: none at all, and the null devices of Windows and Unix. */
const NO_FILE = /^(?:|nul|\/dev\/null)$/i;

/** Notes that a command would run. The paths of `effects` are as the command sees them, from its working folder. */
export function recordCommand(scope: Scope, name: string, args: string[], effects: FileEffect[] = []): void {
  countUsage(scope.usage, "commands", 1);
  countUsage(scope.usage, "paths", effects.length);

  const onFiles = effects.filter(({ path }) => !NO_FILE.test(path));
  const command: Command = {
    name,
    args,
    cwd: scope.cwd,
    followsUncheckedCd: scope.cwdIfCdFailed !== undefined,
    reads: filesReadBy(name, args, scope.cwd),
    effects: onFiles.map((effect) => effectFromStart(scope, effect)),
  };
  scope.commands.push(command);
  addToPipeline(scope, command);
}

/** Notes that `>` or `>>` sends output to files. A redirection counts as a command of its own, named ">". */
export function recordRedirection(scope: Scope, effects: FileEffect[]): void {
  recordCommand(scope, ">", [], effects);
}

function effectFromStart(scope: Scope, effect: FileEffect): FileEffect {
  const { transfer } = effect;
  return {
    ...effect,
    transfer: transfer && {
      ...transfer,
      sources: transfer.sources.map((source) => pathFromStart(scope, source)),
      oneByOne: transfer.oneByOne || (scope.inLoop && transfer.sources.length === 1),
    },
    loopItem: scope.inLoop && scope.loopItem ? pathFromStart(scope, scope.loopItem) : undefined,
    path: pathFromStart(scope, effect.path),
    to: effect.to && pathFromStart(scope, effect.to),
    ifCdFailed: scope.cwdIfCdFailed === undefined ? undefined : inFolder(scope.cwdIfCdFailed, effect.path),
  };
}

function pathFromStart(scope: Scope, path: string): string {
  // An unknown value may be another in each round of a loop.
  return inFolder(scope.cwd, scope.inLoop ? withUnknownAs(path, UNKNOWN_LIST) : path);
}
