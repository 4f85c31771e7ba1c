// The `vault-hooks` command as install provides it: in the data folder, so that it outlasts the clone or package.
import { COMMAND_IN_HOME } from "../messages/mod.ts";
import {
  executableName,
  type FileChange,
  homeFolder,
  namesIn,
  realPath,
  resolvePath,
  tryTo,
  WINDOWS,
} from "../system/mod.ts";
import { loadProgram } from "./bundles.ts";
import { dataFolder } from "./data_folder.ts";
import { batchFile, cmdLine, shLine } from "./launcher.ts";

/** The script that is the command. */
export const PROGRAM = "main.js";
/**
 * How Deno runs it. Unlike the hooks, the command is the user's own tool and is not sandboxed.
 * The larger young heap spares `linkcheck` most of its garbage collections.
 */
export const PROGRAM_FLAGS = [
  "run",
  "--quiet",
  "--allow-all",
  "--no-config",
  "--no-lock",
  "--v8-flags=--min-semi-space-size=16",
];

/** Every version's launcher names the program's folder. */
const OWN_LAUNCHER = /vault-hooks[\\/]program[\\/]/;

/** Where the command is started. */
export function commandPath(): string {
  return `${homeFolder()}/${COMMAND_IN_HOME}`;
}

/** Whether another program's file stands where the command belongs. That of our npm package serves as well. */
export function isCommandTaken(): boolean {
  return !isOursOrAbsent(commandPath()) && !realPath(commandPath()).includes("/node_modules/vault-hooks/");
}

/** The files of the command in `folder`. They need nothing of the checkout. */
export function programFiles(folder: string): FileChange[] {
  return Object.entries(loadProgram()).map(([name, text]) => ({ path: `${folder}/${name}`, text }));
}

/** The changes that provide this version of the command at `path`. It runs with the Deno at `runtime`. */
export function planCommand(runtime: string, path = commandPath()): FileChange[] {
  const folder = `${dataFolder()}/program`;
  const executable = `${folder}/${executableName("vault-hooks")}`;
  const running = realPath(resolvePath(Deno.cwd(), Deno.execPath()));
  if (Deno.build.standalone && running === realPath(executable)) return launchers(path, [executable]);

  const files = Deno.build.standalone
    ? [{ path: executable, copyOf: running, executable: true }]
    : programFiles(folder);
  const words = Deno.build.standalone ? [executable] : [runtime, ...PROGRAM_FLAGS, `${folder}/${PROGRAM}`];
  const present = namesIn(folder).map((name) => ({ path: `${folder}/${name}` }));
  const leftOver = present.filter((old) => !files.some((file) => file.path === old.path));
  return [...[...files, ...leftOver].map((file) => ({ ...file, shownAs: folder })), ...launchers(path, words)];
}

function launchers(path: string, words: string[]): FileChange[] {
  return [
    // On Windows this one serves Git Bash, in which the agent works.
    { path, text: `#!/bin/sh\nexec ${shLine(words)} "$@"\n`, executable: true },
    ...WINDOWS ? [{ path: `${path}.cmd`, text: batchFile([`${cmdLine(words)} %*`]) }] : [],
  ].filter((launcher) => isOursOrAbsent(launcher.path));
}

/** A package manager may have put its own there. */
function isOursOrAbsent(path: string): boolean {
  const text = tryTo(() => Deno.readTextFileSync(path));
  return text.kind === "absent" || (text.kind === "found" && OWN_LAUNCHER.test(text.value));
}
