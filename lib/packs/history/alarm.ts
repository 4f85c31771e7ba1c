import type { RecordedCall } from "../../changes/calls.ts";
import type { Change } from "../../changes/change.ts";
import type { Ledger } from "../../changes/ledger.ts";
import { isKept } from "../../changes/version.ts";
import { ownCommand } from "../../messages/own_command.ts";
import type { Reply } from "../../protocol/reply.ts";
import { pathKey } from "../../system/paths.ts";
import { someNames } from "../../text/some_names.ts";
import { isVaultNote, LOSSES, lossOf } from "./loss_of.ts";

const NAMES_SHOWN = 3;

/** What the agent and the user hear after a call that lost notes or changed many. Ordinary work is silent. */
export function alarm(ledger: Ledger, call: RecordedCall, changes: Change[], vaultOption: string): Reply {
  const say = ledger.vault.messages.history.alarm;
  const named = new Set(call.named.map(pathKey));
  const isNamed = (path: string) => named.has(pathKey(path));
  const byLoss = Map.groupBy(changes, (change) => {
    const loss = lossOf(change, call, isNamed, ledger.contents);
    return loss && !wasMadeInTurn(ledger, call.turn, change) ? loss : "none";
  });
  const many = ledger.vault.config.history.many_notes;
  // A script clears away a file or two of its own all the time.
  if ((byLoss.get("removedFile")?.length ?? 0) < many) byLoss.delete("removedFile");
  const notes = changes.filter((change) => isVaultNote(change.path) || isVaultNote(change.from ?? ""));
  const losses = LOSSES.flatMap((loss) => byLoss.get(loss) ?? []);
  if (losses.length === 0 && notes.length < many) return {};

  const facts: string[] = [];
  for (const loss of LOSSES) {
    const lost = byLoss.get(loss);
    if (lost) facts.push(say[loss](lost.length, namesOf(lost)));
  }
  const isLoss = new Set(losses);
  for (const [kind, others] of Map.groupBy(notes.filter((change) => !isLoss.has(change)), (change) => change.kind)) {
    facts.push(say.others[kind](others.length, namesOf(others)));
  }
  const gone = losses.filter((change) => !isKept(change.overwritten ?? change.before));
  if (gone.length > 0) facts.push(say.notKept(gone.length, namesOf(gone)));

  const command = ownCommand(`undo ${call.turn}.${call.number}${vaultOption}`);
  // What is unsure may be the user's own work, so only the user gets the command.
  const isUnsure = changes.some((change) => change.author === "unsure");
  const toAgent = isUnsure ? [say.unsure, say.askUser] : [say.toAgent(`${command} --yes`)];
  const toUser = isUnsure ? [say.unsure, say.toUser(`${command} --unsure`)] : [say.toUser(command)];
  return { context: [...facts, ...toAgent].map((head) => ({ head })), notices: [...facts, ...toUser] };
}

/** A draft that the agent wrote and throws away in one turn is no loss to the user. */
function wasMadeInTurn(ledger: Ledger, turn: number, change: Change): boolean {
  const path = change.overwritten ? change.path : change.from ?? change.path;
  const entries = ledger.journal.ofPathInTurn(turn, path);
  const [first] = entries;
  return !first.before && first.movedFrom === undefined && entries.every((entry) => entry.author === "agent");
}

function namesOf(changes: Change[]): string {
  const paths = changes.map((change) => change.overwritten ? change.path : change.from ?? change.path);
  return someNames(paths.sort(), NAMES_SHOWN);
}
