// `deno task package`: builds an npm package of `vault-hooks`, which brings its own Deno.
import { Command } from "commander";
import project from "../deno.json" with { type: "json" };
import { applyChange } from "../lib/system/apply_together.ts";
import { nativePath } from "../lib/system/native_path.ts";
import { resolvePath } from "../lib/system/paths.ts";
import { callersFolder, PROGRAM, PROGRAM_FLAGS, programFiles, run } from "./build_program.ts";

const options = new Command("deno task package")
  .option("--out <dir>", "the folder for the package", `${Deno.cwd()}/dist`)
  .parse(Deno.args, { from: "user" }).opts<{ out: string }>();

const out = resolvePath(callersFolder(), options.out);
const folder = `${out}/package`;
const manifest = {
  name: "vault-hooks",
  version: project.version,
  description: "Sandboxed Claude Code hooks for an Obsidian vault",
  bin: { "vault-hooks": "bin.cjs" },
  dependencies: { deno: `^${Deno.version.deno}` },
};
const starter = `#!/usr/bin/env node
process.argv.splice(2, 0, ...${JSON.stringify(PROGRAM_FLAGS)}, require.resolve("./${PROGRAM}"));
require("deno/bin.cjs");
`;
const files = [
  ...programFiles(folder),
  { path: `${folder}/package.json`, text: JSON.stringify(manifest, null, 2) },
  { path: `${folder}/bin.cjs`, text: starter, executable: true },
  { path: `${folder}/README.md`, copyOf: "README.md" },
];
for (const file of files) applyChange(file, new Date());
const archive = `vault-hooks-${project.version}.tgz`;
run("tar", ["-czf", archive, "package"], out);
console.log("%s", `Built it. Install it with: npm install -g ${nativePath(`${out}/${archive}`)}`);
