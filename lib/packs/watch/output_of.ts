import { LocalizedError } from "../../messages/localized_error.ts";
import type { Outcome } from "../../system/run_program.ts";

/** What a program printed. Throws if it failed, since then an empty output says nothing. */
export function outputOf(program: string, outcome: Outcome): string {
  if (outcome.timedOut) throw new LocalizedError((messages) => messages.watch.noAnswer(program));
  if (outcome.code === 0) return outcome.stdout;

  const [complaint] = outcome.stderr.trim().split("\n");
  throw new LocalizedError((messages) =>
    messages.watch.programFailed(program, outcome.code, complaint || messages.checker.noOutput)
  );
}
