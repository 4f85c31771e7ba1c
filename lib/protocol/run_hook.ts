import { reasonOf } from "../system/files.ts";
import { resolvePath } from "../system/paths.ts";
import { argument, print, readStdin } from "../system/stdio.ts";
import { findRoot, scriptFolder } from "../vault/find_root.ts";
import { openVault, type Say, type Vault, vaultPath } from "../vault/open_vault.ts";
import { type HookEvent, parseEvent } from "./event.ts";
import { encodeReply, type Reply, withinBudget } from "./reply.ts";

/** What a handler is given. */
export interface HookCall {
  event: HookEvent;
  vault: Vault;
  now: Date;
}

/** A hook's work: data in, data out. */
export type Handler = (call: HookCall) => Reply | undefined | Promise<Reply | undefined>;

/** How a hook is wired. */
export interface Hook {
  name: string;
  /** An input that names no event is taken as the first. */
  events: readonly string[];
  /** A quick look at the event alone, before the vault and its config are opened. */
  concerns?: (event: HookEvent) => boolean;
  handle: Handler;
  /** Answers `doctor` in place of `handle`, where that would leave a trace or prove too little. */
  probe?: Handler;
}

/**
 * Runs a hook: owns stdin, stdout, errors and the output budget.
 * It ends without `Deno.exit`, which would keep Deno from caching the script's compiled code.
 */
export async function runHook(hook: Hook): Promise<void> {
  let say: Say = (english) => english;
  let event: HookEvent | undefined;
  let reply: Reply = {};
  let problems: string[] = [];
  try {
    event = parseEvent(readStdin());
    event.hook_event_name ||= hook.events[0];
    const probed = event.vault_hooks_probe;
    if (probed || (hook.events.includes(event.hook_event_name) && (hook.concerns?.(event) ?? true))) {
      const vault = await openVault(rootOf(event));
      say = vault.say;
      if (isInScope(vault, event)) {
        problems = probed
          ? []
          : vault.configProblems.map((problem) =>
            say(`${problem} (the default applies until you fix it)`, `${problem} (bis zur Korrektur gilt der Standard)`)
          );
        reply = await (probed && hook.probe || hook.handle)({ event, vault, now: new Date() }) ?? {};
      }
    }
  } catch (error) {
    problems.push(say(
      `${hook.name} failed: ${reasonOf(error)}. Run \`vault-hooks doctor\`.`,
      `${hook.name} ist fehlgeschlagen: ${reasonOf(error)}. Bitte \`vault-hooks doctor\` ausführen.`,
    ));
  }
  const notices = [...problems, ...reply.notices ?? []];
  const output = encodeReply(event?.hook_event_name ?? "", { ...reply, notices }, say, event?.client);
  if (event?.vault_hooks_probe) print(JSON.stringify({ ...output, alive: true }));
  else if (reply.wake) {
    print(withinBudget(reply.wake, say), Deno.stderr);
    Deno.exitCode = 2;
  } else if (output) print(JSON.stringify(output));
}

function rootOf({ cwd }: HookEvent): string {
  return argument("vault") ?? (cwd ? findRoot(cwd) : resolvePath(scriptFolder(), "../.."));
}

/** Hooks in the user's settings run in every project. They are told where the agent started, and serve only theirs. */
function isInScope(vault: Vault, { cwd }: HookEvent): boolean {
  const project = argument("started-in");
  if (project === undefined) return true;
  return [project, cwd].some((path) => /^(?:[\\/]|[a-z]:)/i.test(path) && vaultPath(vault, path) !== undefined);
}
