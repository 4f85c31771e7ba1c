// The history hook. It records first, and then tells: of losses, of what the checks find, of undos, and of the turn.
import { reachOf } from "../../changes/call_reach.ts";
import { type Change, changesOf } from "../../changes/change.ts";
import { type Ledger, withLedger } from "../../changes/ledger.ts";
import { observe } from "../../changes/observe.ts";
import { makeRoom, pruneByAge } from "../../changes/prune.ts";
import type { Reach } from "../../changes/reach.ts";
import { fromLedger } from "../../checks/changed_file.ts";
import { orNotice } from "../../checks/or_notice.ts";
import type { Caller } from "../../checks/repair_offer.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import type { EventOf } from "../../protocol/event.ts";
import type { HookCall } from "../../protocol/hook.ts";
import { stateFolder } from "../../protocol/hook_options.ts";
import { joinReplies, type Reply } from "../../protocol/reply.ts";
import { quoteArgument } from "../../shell/quote_argument.ts";
import { checkoutState, dropStateOfGoneWorktrees } from "../../state/worktree_state.ts";
import { basename, pathKey } from "../../system/paths.ts";
import type { Section } from "../../text/fit_context.ts";
import { oneLine } from "../../text/one_line.ts";
import { mainVaultOf, type Vault } from "../../vault/open_vault.ts";
import { vaultPath } from "../../vault/vault_path.ts";
import { checkoutRootAt } from "../../vault/worktree.ts";
import { alarm } from "./alarm.ts";
import { summarizeTurn, tellOfUndos } from "./summaries.ts";

const PROMPT_WORDS_LENGTH = 80;

/** Handles any event of the history hook. */
export async function history(call: HookCall): Promise<Reply> {
  const reply = await recordAndTell(call);
  if (!namesMainCheckout(call)) return reply;
  return joinReplies([reply, await recordAndTell({ ...call, vault: mainVaultOf(call.vault) })]);
}

/** A call in a worktree is followed in the main checkout only if it shows the way there. Other sessions work in that. */
function namesMainCheckout({ event, vault }: HookCall): boolean {
  if (!vault.main || !("call" in event) || event.call.kind === "edit") return false;
  const text = pathKey(event.call.subject).replaceAll(pathKey(vault.root), "").replaceAll(pathKey(vault.realRoot), "");
  // The name alone, since the way may start with `~` or a variable.
  return text.includes("../..") || text.includes(`/${pathKey(basename(vault.main.root))}`);
}

async function recordAndTell(call: HookCall): Promise<Reply> {
  const { event, vault, options } = call;
  const reach = "call" in event ? await reachOf(vault, event.call, event.cwd) : undefined;
  if ("call" in event && !reach) return {};

  try {
    const state = stateFolder(options);
    if (event.kind === "start") dropStateOfGoneWorktrees(state, vault, call.now.getTime());
    return await withLedger(vault, checkoutState(state, vault), { keepsContents: true }, (ledger) => {
      observe(ledger, event, { hook: "history", now: call.now.getTime(), reach });
      return tell(ledger, call, reach);
    });
  } catch (error) {
    const failure = { notices: [vault.messages.history.failed(reasonOf(error, vault.messages))] };
    return joinReplies([failure, await checkWithoutLedger(call)]);
  }
}

async function tell(ledger: Ledger, call: HookCall, reach: Reach | undefined): Promise<Reply> {
  const { event } = call;
  switch (event.kind) {
    case "beforeTool":
      return reach?.isEdit ? {} : unreadFilesNotice(ledger);
    case "afterTool":
    case "toolFailed":
      return await tellOfCalls(ledger, call);
    case "prompt":
      await noteWords(ledger, event, call.now.getTime());
      return joinReplies([
        { context: takeUnheard(ledger, event.sessionId) },
        tellOfUndos(ledger, event.sessionId),
        await tellOfCalls(ledger, call),
      ]);
    case "stop":
      return { notices: await endTurn(ledger, call) };
    case "end":
      takeUnheard(ledger, event.sessionId);
      return {};
    default:
      return {};
  }
}

/** Gives what the user hears. Context at a stop would keep the agent working, so that waits for the next prompt. */
async function endTurn(ledger: Ledger, call: HookCall): Promise<string[]> {
  const { event, vault } = call;
  const now = call.now.getTime();
  const { context = [], notices = [] } = await tellOfCalls(ledger, call);
  if (context.length > 0) {
    const unheard = [...takeUnheard(ledger, event.sessionId), ...context];
    ledger.states.setFact(`unheard ${event.sessionId}`, JSON.stringify(unheard));
  }
  const summary = summarizeTurn(ledger, ledger.turns.ofEvent(event, now), vaultOption(vault, event.cwd));
  pruneByAge(ledger, now);
  const dropped = makeRoom(ledger);
  return [...notices, ...summary, ...dropped > 0 ? [vault.messages.history.madeRoom(dropped)] : []];
}

function takeUnheard(ledger: Ledger, session: string): Section[] {
  return JSON.parse(ledger.states.takeFact(`unheard ${session}`) ?? "[]");
}

/** The alarm and the checks, for each of the session's calls that has changes which nobody has heard of. */
async function tellOfCalls(ledger: Ledger, { event, options }: HookCall): Promise<Reply> {
  const replies: Reply[] = [];
  for (const [id, entries] of Map.groupBy(ledger.journal.takeUntold(event.sessionId), (entry) => entry.call ?? 0)) {
    const call = ledger.calls.get(id);
    const changes = changesOf(entries);
    if (!call || changes.length === 0) continue;
    replies.push(alarm(ledger, call, changes, vaultOption(ledger.vault, event.cwd)));
    // The core's hooks check an edit. A call that never ended was probably refused, and its changes are the user's.
    if (call.isEdit || call.state === "abandoned") continue;
    const caller = { cwd: event.cwd, call: `${call.turn}.${call.number}` };
    replies.push(await runChecks(ledger, changes, caller, options.checker));
  }
  return joinReplies(replies);
}

/** The alarm is given only once, so it has to outlast a check that cannot even be loaded. */
function runChecks(ledger: Ledger, changes: Change[], caller: Caller, checker: string | undefined): Promise<Reply> {
  return orNotice(ledger.vault, async () => {
    const { checkChanges } = await import("../../checks/check_changes.ts");
    return checkChanges(ledger.vault, fromLedger(changes, ledger.contents), caller, checker);
  });
}

/** With this pack, the core's hooks are not registered for commands. */
async function checkWithoutLedger({ event, vault, options }: HookCall): Promise<Reply> {
  const hasEnded = event.kind === "afterTool" || event.kind === "toolFailed";
  if (!hasEnded || event.call.kind !== "shell") return {};

  const { call, cwd } = event;
  const rulebook = orNotice(vault, async () => {
    const { mayChangeFiles, rulebookAfterCommand } = await import("../../checks/rulebook_after_command.ts");
    return mayChangeFiles(call) ? rulebookAfterCommand(vault, call, cwd, options.checker) : {};
  });
  const links = orNotice(vault, async () => (await import("../../checks/check_call.ts")).checkCall(vault, event));
  return joinReplies(await Promise.all([rulebook, links]));
}

/** Each checkout numbers its own turns, so a command that may be run in another, or outside, has to say which it means. */
function vaultOption(vault: Vault, cwd: string): string {
  const isAmbiguous = vault.main !== undefined || checkoutRootAt(vault.root, cwd) !== vault.root;
  const isOutside = cwd !== "" && vaultPath(vault, cwd) === undefined;
  return isAmbiguous || isOutside ? ` --vault ${quoteArgument(vault.root)}` : "";
}

async function noteWords(ledger: Ledger, event: EventOf<"prompt">, now: number): Promise<void> {
  const turn = ledger.turns.ofEvent(event, now);
  if (event.prompt.kind === "machine") return;
  const { redact } = await import("../../text/redact.ts");
  // Redacted before it is cut, or half a secret would no longer look like one.
  const text = redact(event.prompt.text.slice(0, 50 * PROMPT_WORDS_LENGTH));
  ledger.turns.setWords(turn, oneLine(text.replace(/\s+/g, " ").trim(), PROMPT_WORDS_LENGTH));
}

function unreadFilesNotice(ledger: Ledger): Reply {
  const count = ledger.states.pendingFiles().length;
  return { notices: count > 0 ? [ledger.vault.messages.history.snapshotUnfinished(count)] : [] };
}
