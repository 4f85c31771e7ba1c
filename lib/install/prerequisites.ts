import { statOf } from "../system/files.ts";
import { isNote, nativePath } from "../system/paths.ts";
import { runProgram } from "../system/run_program.ts";
import { isVault } from "../vault/find_root.ts";
import { walk } from "../vault/walk.ts";
import { onPath } from "./places.ts";

/** The oldest Deno with permission sets and all that is used of `node:sqlite`. */
const LEAST_DENO = "2.5.0";
/** Older clients drop `args` in silence, and would start a bare `deno`. */
const LEAST_CLIENT = "2.1.139";

/** Whether a version such as `2.9.6` comes before another. */
function isOlder(version: string, than: string): boolean {
  const [a, b] = [version, than].map((text) => text.split(".").map((part) => parseInt(part)));
  return (a[0] - b[0] || a[1] - b[1] || a[2] - b[2]) < 0;
}

/** Throws unless `folder` is a vault. One that the user has named may do without Obsidian's folder. */
export function requireVault(folder: string, { named }: { named: boolean }): void {
  if (!statOf(folder)?.isDirectory) throw new Error(`${nativePath(folder)} is no folder`);
  if (isVault(folder) || (named && walk(folder).files.some(isNote))) return;
  throw new Error(`${nativePath(folder)} is no vault: it has no .obsidian/ folder. Name yours with --vault DIR`);
}

/** What is too old on this machine, each with its remedy. */
export async function tooOld({ client }: { client: boolean }): Promise<string[]> {
  const problems: string[] = [];
  if (isOlder(Deno.version.deno, LEAST_DENO)) {
    problems.push(`Deno ${Deno.version.deno} is too old, ${LEAST_DENO} is needed. Run \`deno upgrade\``);
  }
  const claude = client && onPath("claude");
  const outcome = claude ? await runProgram(claude, ["--version"], { timeoutMs: 10_000 }).catch(() => {}) : undefined;
  const version = outcome?.stdout.match(/\d+\.\d+\.\d+/)?.[0];
  if (version && isOlder(version, LEAST_CLIENT)) {
    problems.push(
      `Claude Code ${version} cannot start hooks in exec form, ${LEAST_CLIENT} is needed. Run \`claude update\``,
    );
  }
  return problems;
}
