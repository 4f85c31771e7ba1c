import { within } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { keepsDailyNotes } from "./daily_note.ts";
import { DAILY_NOTE, SESSION_LOGS } from "./items.ts";

/** Nothing but a note that they find shows that a vault uses these. */
const MARKED_IN_NOTES = ["needs-review", "review", "pending-review"];

/** A vault that has one of these is laid out as the items expect, and so uses them all. */
const EXPECTED_FOLDERS = [SESSION_LOGS, "AI/Regelwerk"];

/** Whether a built-in item that has found nothing is one that the vault does not use. */
export function isUnused(
  vault: Vault,
  item: { id: string; notes: string[]; error?: string },
  files: string[],
): boolean {
  if (item.notes.length > 0 || item.error !== undefined) return false;
  if (vault.config.briefing.items.some(({ id }) => id === item.id) || files.some(within(EXPECTED_FOLDERS))) {
    return false;
  }
  return MARKED_IN_NOTES.includes(item.id) || (item.id === DAILY_NOTE && !keepsDailyNotes(vault, files));
}
