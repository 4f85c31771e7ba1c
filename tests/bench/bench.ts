// `deno task bench [vault]`: whole processes, as installed, each as a ratio to a baseline of the same run.
import { cpSync } from "node:fs";
import { Command } from "commander";
import { onPath } from "../../lib/install/places.ts";
import { isNote, resolvePath } from "../../lib/vault/paths.ts";
import { walk } from "../../lib/vault/walk.ts";
import { callersFolder, PROGRAM, PROGRAM_FLAGS } from "../../tasks/build_program.ts";
import { BUILD, DENO, edited, machine } from "../support/machine.ts";
import { makeVault, scratch, write } from "../support/scratch.ts";
import { generateVault } from "./generate.ts";
import { measure } from "./measure.ts";

const program = new Command("deno task bench")
  .argument("[vault]", "a vault to copy and measure (default: a generated one)")
  .option("--notes <count>", "the size of the generated vault", Number, 6500)
  .option("--rounds <count>", "runs of each job", Number, 15)
  .option("--only <pattern>", "the jobs to run, beside the baselines", "")
  .parse(Deno.args, { from: "user" });
const options = program.opts();

const root = makeVault();
if (program.args[0]) {
  cpSync(resolvePath(callersFolder(), program.args[0]), root, {
    recursive: true,
    filter: (path) => !/[\\/]\.(git|claude|vault-tools)$/.test(path),
  });
} else generateVault(root, options.notes);
const notes = walk(root).files.filter(isNote);
const pc = machine();
await pc.install(root, "--with", "all", "--language", "en");

const scripts = write(scratch(), {
  "empty.mjs": "",
  "read.mjs": `(function read(folder) {
    for (const { name, isDirectory } of Deno.readDirSync(folder)) {
      if (name.startsWith(".")) continue;
      if (isDirectory) read(folder + "/" + name);
      else if (name.endsWith(".md")) Deno.readTextFileSync(folder + "/" + name);
    }
  })(Deno.args[0]);`,
});
const script = (name) => [[DENO, "run", "--no-config", `--allow-read=${root}`, `${scripts}/${name}.mjs`, root]];
const hook = (name) => [pc.commandOf(root, name)];
const [EMPTY, READ] = ["empty script", "read every note"];
const lychee = onPath("lychee");

const jobs = [
  { name: EMPTY, commands: script("empty") },
  { name: READ, commands: script("read") },
  {
    name: "briefing",
    to: READ,
    goal: 1.6,
    commands: hook("session_start"),
    expect: /^(?!.*systemMessage).*needs-review/,
  },
  {
    name: "linkcheck",
    to: READ,
    goal: 4,
    commands: [[DENO, ...PROGRAM_FLAGS, `${BUILD}/${PROGRAM}`, "linkcheck", "--vault", root]],
    expect: "dead link(s)",
  },
  lychee && {
    name: "lychee",
    to: READ,
    commands: [[
      lychee,
      "--offline",
      "--no-progress",
      "--include-wikilinks",
      "--include-fragments",
      "--base-url",
      root,
      root,
    ]],
    expect: "Total",
  },
  {
    name: "rulebook hook, edit out of scope",
    to: EMPTY,
    goal: 2,
    commands: hook("rulebook_after_edit"),
    event: edited(notes[0]),
  },
].filter((job) => job && (!job.to || new RegExp(options.only).test(job.name)));

console.log(
  `${notes.length} notes, Deno ${Deno.version.deno}, ${navigator.hardwareConcurrency} cores, median of ${options.rounds}\n`,
);
console.log(await measure(pc, jobs, options.rounds));
