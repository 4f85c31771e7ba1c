import { cpSync } from "node:fs";
import { statIfPresent } from "../../lib/system/reading.ts";
import { equal } from "../support/assert.ts";
import { DENO, exec, machine } from "../support/machine.ts";
import { CHECKOUT, scratch } from "../support/scratch.ts";

/** Where the libraries are, so that a clone on a scratch machine needs no network. */
export const DENO_DIR = JSON.parse((await exec(DENO, ["info", "--json"])).stdout).denoDir;

export async function succeeds(running) {
  const { code, stdout, stderr } = await running;
  equal(code, 0, stdout + stderr);
  return stdout;
}

/** A clone, from a git URL, of the files as they are now. */
export async function clone() {
  const [origin, target] = [scratch("origin"), scratch("clone")];
  const files = await succeeds(exec("git", ["ls-files", "-zco", "--exclude-standard"], { cwd: CHECKOUT }));
  for (const file of files.split("\0").filter((file) => statIfPresent(`${CHECKOUT}/${file}`)?.isFile)) {
    cpSync(`${CHECKOUT}/${file}`, `${origin}/${file}`);
  }
  for (
    const command of [
      "init",
      "add -A",
      "-c user.name=t -c user.email=t@example.invalid commit -m t",
      `clone file://${origin} ${target}`,
    ]
  ) {
    await succeeds(machine().run("git", command.split(" "), { cwd: origin }));
  }
  return target;
}

/** The files of a released commit. */
export async function checkOutRelease(commit) {
  const folder = scratch("release");
  const archive = `${scratch()}/release.tar`;
  await succeeds(exec("git", ["archive", "--output", archive, commit], { cwd: CHECKOUT }));
  await succeeds(exec("tar", ["-xf", archive], { cwd: folder }));
  // It has libraries that this code has not, and a test's machine cannot download.
  await succeeds(exec(DENO, ["install", "--frozen"], { cwd: folder }));
  return folder;
}
