import { type Ledger, withLedger } from "../changes/ledger.ts";
import { LEDGER } from "../changes/ledger_format.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { exists } from "../system/look.ts";
import { checkoutStateOf, type StateOptions } from "./state_of.ts";

/** Opens a command's ledger. Throws if the history pack has never run for the vault. */
export async function withHistory<T>(options: StateOptions, work: (ledger: Ledger) => T | Promise<T>): Promise<T> {
  const { vault, state } = await checkoutStateOf(options);
  if (!exists(`${state}/${LEDGER.file}`)) throw new LocalizedError((messages) => messages.history.noHistory);
  return await withLedger(vault, state, { keepsContents: true }, work);
}
