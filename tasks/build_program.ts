import { loadBundles } from "../lib/install/bundles.ts";
import { bundle } from "../lib/install/run_bundler.ts";
import type { FileChange } from "../lib/system/file_change.ts";

/** The script that is the `vault-hooks` command. */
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

/** The files of the `vault-hooks` command in `folder`. They need nothing of the checkout. */
export function programFiles(folder: string): FileChange[] {
  return [
    ...Object.entries(bundle(["lib/cli/main.ts"], { split: true })).map(([name, text]) => ({
      path: `${folder}/${name}.js`,
      text,
    })),
    { path: `${folder}/bundles.json`, text: JSON.stringify(loadBundles()) },
  ];
}

/** Runs a program on this terminal, and throws if it fails. */
export function run(command: string, args: string[], cwd?: string): void {
  const { success } = new Deno.Command(command, { args, cwd, stdout: "inherit", stderr: "inherit" }).outputSync();
  if (!success) throw new Error(`${command} ${args[0]} failed`);
}

/** The folder that `deno task` was called from. The task itself runs in the checkout. */
export function callersFolder(): string {
  return Deno.env.get("INIT_CWD") ?? Deno.cwd();
}
