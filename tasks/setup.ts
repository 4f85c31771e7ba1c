// `deno task setup`: puts `vault-hooks` on PATH, in a way that outlasts this checkout.
import { Command } from "commander";
import { dataFolder } from "../lib/install/data_folder.ts";
import { lastingRuntime } from "../lib/install/runtime.ts";
import { batchFile, cmdLine, shLine } from "../lib/install/script_lines.ts";
import { applyChange } from "../lib/system/apply_together.ts";
import { homeFolder, onPath } from "../lib/system/environment.ts";
import { isPending } from "../lib/system/file_change.ts";
import { nativePath } from "../lib/system/native_path.ts";
import { resolvePath } from "../lib/system/paths.ts";
import { WINDOWS } from "../lib/system/platform.ts";
import { callersFolder, PROGRAM, PROGRAM_FLAGS, programFiles } from "./build_program.ts";

const options = new Command("deno task setup")
  .option("--bin <dir>", "the folder for the command", `${homeFolder()}/.local/bin`)
  .parse(Deno.args, { from: "user" }).opts<{ bin: string }>();

const bin = resolvePath(callersFolder(), options.bin);
const folder = `${dataFolder()}/program`;
const runtime = lastingRuntime(resolvePath(Deno.cwd(), "."));
const words = [runtime.path, ...PROGRAM_FLAGS, `${folder}/${PROGRAM}`];
const changes = [
  ...runtime.changes,
  ...programFiles(folder),
  // On Windows this one serves Git Bash, in which the agent works.
  { path: `${bin}/vault-hooks`, text: `#!/bin/sh\nexec ${shLine(words)} "$@"\n`, executable: true },
  ...WINDOWS ? [{ path: `${bin}/vault-hooks.cmd`, text: batchFile([`${cmdLine(words)} %*`]) }] : [],
];
for (const change of changes.filter(isPending)) applyChange(change, new Date());
console.log("%s", `Installed ${nativePath(`${bin}/vault-hooks`)}`);
if (!onPath("vault-hooks")) console.log("%s", `Add ${nativePath(bin)} to your PATH.`);
