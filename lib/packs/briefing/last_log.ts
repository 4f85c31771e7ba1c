import { localDate } from "../../system/local_date.ts";
import { look, type Unreadable } from "../../system/look.ts";
import { within } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readListedNote } from "../../vault/read_note.ts";
import { realVaultPath } from "../../vault/real_vault_path.ts";
import { splitPath } from "../../vault/vault_path.ts";
import type { Listing } from "../../vault/walk.ts";
import { type Handover, openPointsOfLog } from "./handover.ts";
import { SESSION_LOGS } from "./items.ts";

const LOG_DAY = /^(\d{4}-\d\d-\d\d).*\.md$/i;

/** The open points of the latest log from before today. What cannot be read is added to `unreadable`. */
export function readLastLog(vault: Vault, listing: Listing, now: Date, unreadable: Unreadable[]): Handover | undefined {
  function report(path: string, error: unknown): void {
    if (!unreadable.some((known) => known.path === path)) unreadable.push({ path, error });
  }

  const folder = look(() => realVaultPath(vault, findPath(vault.root, SESSION_LOGS) ?? SESSION_LOGS));
  if (folder.kind === "unreadable") report(SESSION_LOGS, folder.error);
  if (folder.kind !== "found") return undefined;

  const file = latestBefore(localDate(now), listing.files.filter(within([folder.value])), vault.root);
  if (file === undefined) return undefined;

  const text = readListedNote(vault, file);
  if (text.kind === "unreadable") report(file, text.error);
  const lines = text.kind === "found" ? openPointsOfLog(text.value) : [];
  return lines.length > 0 ? { file, time: dayOf(file), lines } : undefined;
}

function latestBefore(today: string, logs: string[], root: string): string | undefined {
  const earlierDays = logs.map(dayOf).filter((day) => day !== "" && day < today);
  const lastDay = earlierDays.sort().at(-1);
  const ofThatDay = logs.filter((path) => dayOf(path) === lastDay);
  // The names of one day's logs need not tell their order.
  return ofThatDay.sort((a, b) => changedAt(`${root}/${a}`) - changedAt(`${root}/${b}`)).at(-1);
}

/** Empty for a file that is not named after a day. */
function dayOf(path: string): string {
  return LOG_DAY.exec(splitPath(path).name)?.[1] ?? "";
}

/** A log that cannot be looked at counts as the latest, so that it is named and no older one stands in for it. */
function changedAt(path: string): number {
  const info = look(() => Deno.statSync(path));
  return info.kind === "found" ? info.value.mtime?.getTime() ?? 0 : Number.MAX_SAFE_INTEGER;
}
