import * as v from "valibot";
import { projectVariables } from "../agents/adapters.ts";
import { REGISTRARS } from "../agents/registrars.ts";
import type { Messages } from "../messages/en.ts";
import { reasonOf } from "../messages/localized_error.ts";
import { PROBE_KEY, type ProbeAnswer } from "../protocol/probe.ts";
import { clientsPath, onClientsPath } from "../system/environment.ts";
import { nativePath } from "../system/native_path.ts";
import { isAbsolute } from "../system/paths.ts";
import { type Outcome, runProgram } from "../system/run_program.ts";
import type { HookOfAgent } from "./inspect_install.ts";
import { sampleEvent } from "./sample_event.ts";

const MAX_WAIT_SECONDS = 30;
// deno-lint-ignore no-control-regex
const COLOUR_CODE = /\x1B\[[\d;]*m/g;

const answerSchema: v.GenericSchema<string, ProbeAnswer> = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ alive: v.literal(true), problems: v.optional(v.array(v.string()), []) }),
);

/** Starts a hook as its agent would, with a sample event. Gives what is wrong, with the remedy, if anything is. */
export async function probeHook(
  registered: HookOfAgent,
  root: string,
  messages: Messages,
): Promise<string | undefined> {
  const say = messages.doctor;
  const registrar = REGISTRARS[registered.agent];
  const cwd = nativePath(root);
  const fillIn = (word: string) => word.replaceAll(registrar.projectPlaceholder, () => cwd);
  const command = fillIn(registered.command);
  const program = isAbsolute(command) ? command : onClientsPath(command);
  if (program === undefined) return say.notOnPath(command);
  const input = { ...registrar.encodeEvent(sampleEvent(registered.hook.triggers[0], root)), [PROBE_KEY]: true };
  const seconds = Math.min(registered.timeoutSeconds, MAX_WAIT_SECONDS);

  let outcome: Outcome;
  try {
    const env = { ...projectVariables(cwd), PATH: clientsPath() };
    const options = { cwd, stdin: JSON.stringify(input), timeoutMs: seconds * 1000, env };
    outcome = await runProgram(program, registered.args.map(fillIn), options);
  } catch (error) {
    return say.mendByInstall(say.runtimeMissing(program, reasonOf(error, messages)));
  }

  if (outcome.timedOut) return say.mendByInstall(say.noAnswerInTime(seconds));
  const answer = v.safeParse(answerSchema, outcome.stdout);
  if (outcome.code !== 0 || !answer.success) {
    const [cause] = outcome.stderr.replace(COLOUR_CODE, "").trim().split("\n");
    return say.mendByInstall(say.noProperAnswer(outcome.code, cause));
  }
  const { problems } = answer.output;
  return problems.length > 0 ? say.mendCause(problems.join("; ")) : undefined;
}
