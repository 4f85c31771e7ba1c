// The one runner. It owns arguments, stdin, stdout, the clock and errors, so that a handler takes data and returns data.
import { en, type Messages } from "../messages/en.ts";
import { LocalizedError, reasonOf } from "../messages/localized_error.ts";
import { type Fields, isFields } from "../system/json_fields.ts";
import { isAbsolute, resolvePath } from "../system/paths.ts";
import { print, readStdin } from "../system/stdio.ts";
import { findRoot, rootAboveScript } from "../vault/find_root.ts";
import { openVault, type Vault } from "../vault/open_vault.ts";
import { checkoutRootAt, mainCheckout } from "../vault/worktree.ts";
import type { Adapter, ClientName, Output } from "./adapter.ts";
import type { EventKind, HookEvent } from "./event.ts";
import { type HookOptions, parseHookOptions } from "./hook_options.ts";
import { type EventsOf, type HookName, HOOKS, type HookSpec } from "./manifest.ts";
import { isInOtherProject } from "./other_project.ts";
import { PROBE_KEY, type ProbeAnswer } from "./probe.ts";
import type { Reply } from "./reply.ts";
import { setsOff } from "./trigger.ts";

/** What a handler is given. */
export interface HookCall<Event = HookEvent> {
  event: Event;
  vault: Vault;
  agent: Adapter;
  options: HookOptions;
  /** When the hook began. */
  now: Date;
  /** The time in milliseconds, for a hook that waits. */
  clock: () => number;
  /** Reads a variable that the manifest grants. */
  env: (name: string) => string | undefined;
}

type Handler<Event> = (call: HookCall<Event>) => Reply | Promise<Reply>;

/** How a hook is wired. Its events stand in the manifest. */
interface Hook<Name extends HookName> {
  name: Name;
  /** A quick look at the event alone, before the vault and its config are opened. */
  concerns?: (event: EventsOf<Name>) => boolean;
  handle: Handler<EventsOf<Name>>;
  /** Answers `doctor` in place of `handle`, where that would leave a trace or prove too little. */
  probe?: Handler<HookEvent>;
}

/** What is known so far in a run. Whatever fails, the answer is given with that. */
interface Run {
  options: HookOptions;
  adapter: Adapter;
  spec: HookSpec;
  eventKind: EventKind;
  messages: Messages;
  isProbe: boolean;
  /** The agent's working folder, or "" until the event has been read. */
  cwd: string;
}

/** An event holds a file's text up to three times, so this is well above the largest note. */
const MAX_EVENT_MEGABYTES = 64;

/** Runs a hook. It ends without `Deno.exit`, which would keep Deno from caching the script's compiled code. */
export async function runHook<Name extends HookName>(
  adapters: Record<ClientName, Adapter>,
  hook: Hook<Name>,
): Promise<void> {
  const options = parseHookOptions(Deno.args);
  const [spec] = HOOKS.filter(({ name }) => name === hook.name);
  const adapter = adapters[options.agent];
  const run: Run = { options, adapter, spec, eventKind: spec.triggers[0].event, messages: en, isProbe: false, cwd: "" };

  let reply: Reply;
  try {
    reply = await replyToInput(hook, run);
  } catch (error) {
    reply = replyToFailure(run, reasonOf(error, run.messages));
  }

  const output = run.isProbe
    ? answerProbe(reply)
    : adapter.encode(run.eventKind, withinAbilities(reply, run), run.messages);
  if (output.stdout) print(output.stdout);
  if (output.stderr) print(output.stderr, Deno.stderr);
  if (output.exitCode) Deno.exitCode = output.exitCode;
}

async function replyToInput<Name extends HookName>(hook: Hook<Name>, run: Run): Promise<Reply> {
  const input = readInput();
  run.isProbe = input[PROBE_KEY] === true;
  const event = run.adapter.decode(input, run.eventKind);
  if (!event || !run.spec.triggers.some((trigger) => setsOff(event, trigger))) return {};
  run.eventKind = event.kind;
  run.cwd = event.cwd;

  const ownEvent = event as EventsOf<Name>; // It has set off one of the hook's triggers.
  if (!run.isProbe && hook.concerns?.(ownEvent) === false) return {};
  const root = run.options.vault ?? (event.cwd ? findRoot(event.cwd) : rootAboveScript());
  const vault = await openVault(checkoutRootAt(root, placeOf(event)), configCacheOf(hook.name, run));
  run.messages = vault.messages;
  if (isInOtherProject(mainCheckout(vault), run.options, event.cwd)) return {};

  const handle = run.isProbe && hook.probe ? hook.probe : hook.handle;
  return await handle({
    event: ownEvent,
    vault,
    agent: run.adapter,
    options: run.options,
    now: new Date(),
    clock: Date.now,
    env: Deno.env.get,
  });
}

/** Where an event takes place. An edit may reach from a worktree into its main checkout, or the other way. */
function placeOf(event: HookEvent): string {
  const edited = "call" in event && event.call.kind === "edit" ? event.call.files[0]?.path : undefined;
  return edited !== undefined && isAbsolute(edited) ? edited : event.cwd;
}

/** Only a hook that may write its state has one. A probe leaves no trace. */
function configCacheOf(name: HookName, { options, isProbe }: Run): string | undefined {
  const mayWrite = HOOKS.some((spec) => spec.name === name && spec.needs.state === "write");
  return mayWrite && options.state && !isProbe ? `${options.state}/${name}-config.json` : undefined;
}

function readInput(): Fields {
  const text = readStdin(MAX_EVENT_MEGABYTES * 1024 * 1024);
  if (text === undefined) throw new LocalizedError((messages) => messages.hooks.eventTooLarge(MAX_EVENT_MEGABYTES));
  if (text.trim() === "") throw new LocalizedError((messages) => messages.hooks.noEvent);
  let input: unknown;
  try {
    input = JSON.parse(text);
  } catch {
    throw new LocalizedError((messages) => messages.hooks.eventNotJson);
  }
  if (!isFields(input)) throw new LocalizedError((messages) => messages.hooks.eventNoObject);
  return input;
}

function replyToFailure(run: Run, reason: string): Reply {
  if (run.isProbe) return { notices: [reason] };
  const notices = [run.messages.hooks.failed(run.spec.name, reason)];
  // A vault on a drive that is not plugged in must not hold up the calls of every other project.
  const root = resolvePath("/", run.options.vault ?? "/");
  if (!run.spec.asksOnFailure || isInOtherProject({ root, realRoot: root }, run.options, run.cwd)) return { notices };
  return { notices, permission: { decision: "ask", reason: [{ head: run.messages.hooks.couldNotJudge(reason) }] } };
}

/** A client that cannot ask would run the call. */
function withinAbilities(reply: Reply, { adapter, messages }: Run): Reply {
  if (reply.permission?.decision !== "ask" || adapter.can.ask) return reply;
  const { reason, howToAllow = "" } = reply.permission;
  const wayAhead = { head: `${messages.hooks.refusedUnasked} ${howToAllow}`.trim() };
  return { ...reply, permission: { decision: "deny", reason: [...reason, wayAhead] } };
}

function answerProbe(reply: Reply): Output {
  const answer: ProbeAnswer = { alive: true, problems: reply.notices ?? [] };
  return { stdout: JSON.stringify(answer) };
}
