import { runProgram } from "./run_program.ts";

const VERSION = /\d+\.\d+\.\d+/;

/** The version that a program gives for `--version`. Undefined if it cannot be started, or fails. */
export async function versionOfProgram(path: string): Promise<string | undefined> {
  const outcome = await runProgram(path, ["--version"], { timeoutMs: 10_000 }).catch(() => undefined);
  return outcome?.code === 0 ? VERSION.exec(outcome.stdout + outcome.stderr)?.[0] : undefined;
}
