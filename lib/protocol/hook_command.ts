import { pathKey } from "../system/paths.ts";
import { COMPILED_FOLDER, HOOKS_FOLDER } from "../vault/own_paths.ts";
import { parseHookOptions } from "./hook_options.ts";
import { type HookProcess, processOfScript, SCRIPT_NAMES } from "./processes.ts";
import type { Trigger } from "./trigger.ts";

/** A program and its arguments. No shell reads them, so every path stays text. */
export interface CommandLine {
  command: string;
  args: string[];
}

/** The process that a command line starts, if it is one of ours: as a script, or compiled. */
export function processOf({ command, args }: CommandLine): HookProcess | undefined {
  const program = pathKey(command).replace(/\.exe$/, "");
  const scripts = args[0] === "run" ? args.map(pathKey) : [];
  const script = SCRIPT_NAMES.find((name) =>
    program.endsWith(`/${COMPILED_FOLDER}/${name}`) ||
    scripts.some((script) => script.endsWith(`/${HOOKS_FOLDER}/${name}.mjs`))
  );
  return script === undefined ? undefined : processOfScript(script, parseHookOptions(args).hooks);
}

/** The arguments that tell a hook of its trigger. Only one that runs in the background needs any. */
export function triggerArguments(trigger: Trigger): string[] {
  return trigger.wakes ? ["--wake", String(trigger.timeoutSeconds)] : [];
}

/** The flags of Deno by which a command line may do more than it should. */
export function widerFlags(actual: CommandLine, expected: CommandLine): string[] {
  const granting = /^(?:--allow-|--permission-set|--config|-[A-Z])/;
  const added = flagsWithMore(actual, expected, granting);
  const dropped = flagsWithMore(expected, actual, /^--deny-/);
  return [...new Set([...added, ...dropped])];
}

/** The flags of a kind that `line` gives a value which `other` lacks. */
function flagsWithMore(line: CommandLine, other: CommandLine, kind: RegExp): string[] {
  const known = flagValues(other, kind);
  return flagValues(line, kind)
    .filter(({ flag, value }) => !known.some((item) => item.flag === flag && item.value === value))
    .map(({ flag }) => flag);
}

function flagValues(line: CommandLine, kind: RegExp): { flag: string; value: string }[] {
  return line.args.filter((arg) => kind.test(arg)).flatMap((arg) => {
    const [flag, values = ""] = arg.split(/=(.*)/);
    return values.split(",").map((value) => ({ flag, value }));
  });
}
