// Tests a registered hook by running it with a harmless sample event.
import * as v from "valibot";
import { projectVariables, REGISTRARS } from "../agents/mod.ts";
import {
  type Bundles,
  compiledProblems,
  grantFiles,
  installedFiles,
  registrationRequest,
  type Setup,
} from "../install/mod.ts";
import { type Messages, reasonOf } from "../messages/mod.ts";
import {
  AGENT_NAMES,
  type AgentName,
  type EventDetails,
  type HookEvent,
  parseHookOptions,
  PROBE_KEY,
  type ProbeAnswer,
  type RegisteredHook,
  type ToolCall,
  type Trigger,
} from "../protocol/mod.ts";
import {
  clientsPath,
  currentText,
  displayPath,
  exists,
  type FileChange,
  isAbsolute,
  isPending,
  isRemoval,
  nativePath,
  onClientsPath,
  type Outcome,
  realPath,
  resolvePath,
  runProgram,
} from "../system/mod.ts";
import { RECORD_FILE } from "../vault/mod.ts";

const MAX_WAIT_SECONDS = 30;
// deno-lint-ignore no-control-regex
const COLOUR_CODE = /\x1B\[[\d;]*m/g;

const answerSchema: v.GenericSchema<string, ProbeAnswer> = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ alive: v.literal(true), problems: v.optional(v.array(v.string()), []) }),
);

/** Starts a hook as its agent would. Returns the problem and its remedy, or undefined if the hook works. */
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

const SAMPLE_COMMAND = "git status";

/** A harmless event that sets off a trigger. */
function sampleEvent(trigger: Trigger, root: string): HookEvent {
  const base = { sessionId: "doctor", turnId: "", cwd: nativePath(root), transcriptPath: "", fromSubagent: false };
  return { ...base, ...sampleDetails(trigger, root) };
}

function sampleDetails(trigger: Trigger, root: string): EventDetails {
  const kind = trigger.event;
  switch (kind) {
    case "start":
      return { kind, source: trigger.sources?.[0] ?? "startup" };
    case "prompt":
      return { kind, prompt: { text: "Which notes need a review?", kind: "request" } };
    case "beforeTool":
    case "afterTool":
    case "toolFailed":
      return { kind, call: sampleCall(trigger, root) };
    case "stop":
      return { kind, answer: "", hasBackgroundWork: false };
    case "subagentStop":
      return { kind, agentType: "doctor", answer: "" };
    case "afterCompact":
      return { kind, summary: "" };
    default:
      return { kind };
  }
}

/** Prefers a shell call if the hook accepts one, because that loads more of the hook's code. */
function sampleCall(trigger: Trigger, root: string): ToolCall {
  const call = { id: "doctor", name: "doctor", subject: "" };
  if (trigger.tools?.includes("shell") ?? true) {
    return { ...call, kind: "shell", dialect: "bash", line: SAMPLE_COMMAND };
  }
  return { ...call, kind: "edit", files: [{ path: `${root}/doctor.md`, overwrites: true }] };
}

// Compares what is installed with what this version would install. It runs nothing.

/** A hook that an agent would start. */
export type HookOfAgent = RegisteredHook & { agent: AgentName };

/** Our hooks as they are registered, and what is wrong with the install, each with its remedy. */
export function inspectInstall(
  setup: Setup,
  bundles: Bundles,
  messages: Messages,
): { registered: HookOfAgent[]; problems: string[] } {
  const say = messages.doctor;
  const inspections = AGENT_NAMES.map((agent) => ({
    agent,
    ...REGISTRARS[agent].inspect(registrationRequest(agent, setup, bundles), messages),
  }));
  const registered = inspections.flatMap(({ agent, registered }) => registered.map((hook) => ({ ...hook, agent })));
  const problems = inspections.flatMap((inspection) => inspection.problems);

  if (!exists(`${setup.root}/${RECORD_FILE}`)) {
    const problem = registered.length > 0 ? say.fileMissing(RECORD_FILE) : say.notInstalled;
    return { registered, problems: [...problems, say.mendByInstall(problem)] };
  }
  const oldRoot = setup.movedFrom ?? registered.map((hook) => otherVaultOf(hook, setup)).find(Boolean);
  if (oldRoot) return { registered: [], problems: [...problems, say.mendByInstall(say.moved(oldRoot))] };

  const staleFiles = [
    ...installedFiles(setup, bundles).filter(isPending),
    ...inspections.flatMap((inspection) => inspection.staleFiles),
  ];
  const mendable = new Set([
    ...staleFiles.map((file) => describeStaleFile(file, setup, messages)),
    ...inspections.flatMap((inspection) => inspection.mismatches),
  ]);
  problems.push(...compiledProblems(setup, messages), ...[...mendable].map(say.mendByInstall));
  return { registered, problems };
}

/** The vault that a hook is registered for, if that is a different vault from the one being checked. */
function otherVaultOf(hook: HookOfAgent, setup: Setup): string | undefined {
  const { vault } = parseHookOptions(hook.args);
  if (!vault || vault === REGISTRARS[hook.agent].projectPlaceholder) return undefined;
  return realPath(resolvePath(setup.root, vault)) === setup.realRoot ? undefined : vault;
}

function describeStaleFile(file: FileChange, setup: Setup, messages: Messages): string {
  const say = messages.doctor;
  const path = displayPath(setup.root, file.path);
  if (file.shownAs) return say.fileDiffers(displayPath(setup.root, file.shownAs));
  if (isRemoval(file)) return say.fileLeftOver(path);
  if (!exists(file.path)) return say.fileMissing(path);
  if (currentText(file.path) === file.text) return say.fileNotExecutable(path);
  const holdsGrants = grantFiles(setup).some((grants) => grants.path === file.path);
  return holdsGrants ? say.grantsDiffer(path) : say.fileDiffers(path);
}
