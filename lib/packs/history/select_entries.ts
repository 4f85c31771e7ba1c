// From what a person types to the journal's entries.
import type { RecordedCall } from "../../changes/calls.ts";
import type { Entry } from "../../changes/journal.ts";
import type { Ledger } from "../../changes/ledger.ts";
import type { Turn } from "../../changes/turns.ts";
import { LocalizedError } from "../../messages/localized_error.ts";
import { within } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { vaultPath } from "../../vault/vault_path.ts";

/** A turn, or one call of it, as in `12` or `12.3`. */
interface TurnReference {
  turn: Turn;
  call?: RecordedCall;
}

const REFERENCE = /^(\d+)(?:\.(\d+))?$/;

/** Finds a turn or a call by its number, or a turn by the client's id. Throws if there is none. */
export function findTurn(ledger: Ledger, name: string): TurnReference {
  const [, turnNumber, callNumber] = REFERENCE.exec(name) ?? [];
  const turn = turnNumber ? ledger.turns.get(Number(turnNumber)) : ledger.turns.withKey(name);
  const call = turn && ledger.calls.ofTurn(turn.id).find(({ number }) => number === Number(callNumber));
  if (!turn || (callNumber && !call)) throw new LocalizedError((messages) => messages.history.noSuchTurn(name));
  return { turn, call };
}

/** The entries of a turn, or of its one call. */
export function entriesOfReference(ledger: Ledger, { turn, call }: TurnReference): Entry[] {
  return call ? ledger.journal.ofCall(call.id) : ledger.journal.ofTurn(turn.id);
}

/** A path as a person gives it, absolute or from the vault's root, as a vault path. Throws if it is outside. */
export function pathArgument(vault: Vault, given: string): string {
  const path = vaultPath(vault, given);
  if (path === undefined) throw new LocalizedError((messages) => messages.history.outsideVault(given));
  return path;
}

/** Makes a test for a file, or all in a folder. A note may be named without its `.md`. */
export function isAtPath(path: string): (candidate: string) => boolean {
  return within([path, `${path}.md`]);
}

/** The entries about a file or folder. Of a move that leads into or out of it, both ends count. */
export function entriesAt(entries: Entry[], path: string): Entry[] {
  const isWanted = isAtPath(path);
  const sources = new Set(entries.filter((entry) => isWanted(entry.path)).map((entry) => entry.movedFrom));
  return entries.filter((entry) =>
    isWanted(entry.path) || (entry.movedFrom !== undefined && isWanted(entry.movedFrom)) ||
    (!entry.after && sources.has(entry.path))
  );
}
