// `deno task compile`: makes executables of the hooks, the checker and the command, for a machine without Deno.
import { Command } from "commander";
import project from "../deno.json" with { type: "json" };
import { loadBundles } from "../lib/install/bundles.ts";
import { type Build, BUILD_FILE } from "../lib/install/check_compiled.ts";
import { chooseSetup } from "../lib/install/choose_setup.ts";
import { fitsFlags, grantFlags, permissionSets } from "../lib/install/grants.ts";
import { grantOf } from "../lib/install/launches.ts";
import { reasonOf } from "../lib/messages/localized_error.ts";
import { CHECKER, hooksOf } from "../lib/protocol/manifest.ts";
import { applyChange } from "../lib/system/file_change.ts";
import { exists } from "../lib/system/look.ts";
import { nativePath } from "../lib/system/native_path.ts";
import { resolvePath } from "../lib/system/paths.ts";
import { COMPILED_FOLDER } from "../lib/vault/own_paths.ts";
import { callersFolder, PROGRAM, programFiles, run } from "./build_program.ts";

interface Options {
  vault: string;
  with?: string;
  state?: string;
  transcripts?: string;
  target?: string;
  out?: string;
  deno: string;
}

function compile(options: Options, work: string): string {
  const absolute = (path: string) => resolvePath(callersFolder(), path);
  const setup = chooseSetup(absolute(options.vault), {
    with: options.with,
    state: options.state && absolute(options.state),
  });
  const hooks = hooksOf(setup.packs);
  if (!exists(setup.root)) {
    const lacking = [
      !options.out && "--out",
      !options.state && hooks.some(({ needs }) => needs.state) && "--state",
      !options.transcripts && hooks.some(({ needs }) => needs.transcripts) && "--transcripts",
    ].filter(Boolean);
    if (lacking.length > 0) throw new Error(`${setup.root} is not on this machine, so give ${lacking.join(" and ")}`);
  }
  const out = options.out ? absolute(options.out) : `${setup.root}/${COMPILED_FOLDER}`;
  const suffix = (options.target ?? Deno.build.target).includes("windows") ? ".exe" : "";
  const build = (name: string, args: string[]) =>
    run(options.deno, [
      ...["compile", "--quiet", "--no-check", "--no-prompt", "--output", `${out}/${name}${suffix}`],
      ...options.target ? ["--target", options.target] : [],
      ...args,
    ], work);

  Deno.mkdirSync(out, { recursive: true });
  const bundles = loadBundles();
  for (const hook of [...hooks, CHECKER]) {
    const grant = grantOf(hook, setup);
    if (hook.needs.transcripts && options.transcripts) {
      grant.read = [setup.root, setup.state, absolute(options.transcripts)];
    }
    Deno.writeTextFileSync(`${work}/${hook.name}.mjs`, bundles[hook.name]);
    Deno.writeTextFileSync(`${work}/grant.json`, permissionSets([["default", grant]]));
    const flags = fitsFlags(grant)
      ? ["--no-config", ...grantFlags(grant)]
      : ["--config=grant.json", "--permission-set"];
    build(hook.name, [...flags, `${hook.name}.mjs`, "--vault", setup.root]);
  }
  const built: Build = { version: project.version, root: setup.root, state: setup.state };
  Deno.writeTextFileSync(`${out}/${BUILD_FILE}`, JSON.stringify(built, null, 2));
  Deno.writeTextFileSync(`${out}/.gitignore`, "*\n");
  if (options.deno === Deno.execPath()) {
    for (const file of programFiles(work)) applyChange(file, new Date());
    build("vault-hooks", ["--no-config", "--allow-all", "--include=bundles.json", PROGRAM]);
  }
  return `Compiled into ${nativePath(out)}. With that as the vault's ${COMPILED_FOLDER}/, run:\n` +
    `vault-hooks install --compiled --with ${setup.packs.join(",")}${options.state ? ` --state "${setup.state}"` : ""}`;
}

const options = new Command("deno task compile")
  .requiredOption("--vault <dir>", "the vault's path on the machine that will run the hooks")
  .option("--with <packs>", "packs beside those that are installed")
  .option("--target <triple>", "as for `deno compile`, such as x86_64-pc-windows-msvc")
  .option("--out <dir>", `where to put the executables (default: the vault's ${COMPILED_FOLDER})`)
  .option("--state <dir>", "the state folder on that machine")
  .option("--transcripts <dir>", "the client's transcripts on that machine (its ~/.claude/projects)")
  .option("--deno <path>", "another Deno to compile the hooks with", Deno.execPath())
  .parse(Deno.args, { from: "user" }).opts<Options>();
const work = Deno.makeTempDirSync({ prefix: "vault-hooks-" });
try {
  console.log("%s", compile(options, work));
} catch (error) {
  console.error("%s", `compile: ${reasonOf(error)}`);
  Deno.exitCode = 2;
} finally {
  Deno.removeSync(work, { recursive: true });
}
