import { type Ledger, withLedger } from "../changes/ledger.ts";
import { LEDGER } from "../changes/ledger_format.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { folderToRead, isReadOnly } from "../state/read_only_state.ts";
import { exists } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { checkoutStateOf, type StateOptions } from "./state_of.ts";

type Work<T> = (ledger: Ledger) => T | Promise<T>;

/** Opens a command's ledger to write. Throws if the history pack has never run for the vault, or if it may not write. */
export async function withHistory<T>(options: StateOptions, work: Work<T>): Promise<T> {
  const { vault, state } = await placeOfHistory(options);
  if (isReadOnly(state, LEDGER)) {
    throw new LocalizedError((messages) => messages.files.stateReadOnly(nativePath(state)));
  }
  return await withLedger(vault, state, { keepsContents: true }, work);
}

/** The same for a command that only reads, which also works in an agent's sandbox. */
export async function readHistory<T>(options: StateOptions, work: Work<T>): Promise<T> {
  const { vault, state } = await placeOfHistory(options);
  return await withLedger(vault, folderToRead(state, LEDGER), { keepsContents: true }, work);
}

async function placeOfHistory(options: StateOptions): Promise<{ vault: Vault; state: string }> {
  const place = await checkoutStateOf(options);
  if (!exists(`${place.state}/${LEDGER.file}`)) throw new LocalizedError((messages) => messages.history.noHistory);
  return place;
}
