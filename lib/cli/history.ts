import { observeNow } from "../changes/observe.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { forgetBefore, forgetPath } from "../packs/history/forget.ts";
import { entriesOfReference, findTurn, isAtPath, pathArgument } from "../packs/history/select_entries.ts";
import { startOfDay } from "../system/local_date.ts";
import { writeAll } from "../system/stdio.ts";
import { type ExitCode, show } from "./command.ts";
import type { StateOptions } from "./state_of.ts";
import { readHistory, withHistory } from "./with_history.ts";

/** Prints a file as it was before a turn or call, byte for byte. */
export function showOld(options: StateOptions, turn: string, given: string): Promise<ExitCode> {
  return readHistory(options, (ledger): ExitCode => {
    const isWanted = isAtPath(pathArgument(ledger.vault, given));
    const entries = entriesOfReference(ledger, findTurn(ledger, turn))
      .filter((entry) => entry.before?.type === "file" && isWanted(entry.path));
    // What the user wrote earlier in the turn belongs to the old version.
    const entry = entries.find(({ author }) => author !== "outside") ?? entries[0];
    const isOneFile = entries.every(({ path }) => path === entry.path);
    const bytes = isOneFile ? ledger.contents.bytesOf(entry?.before) : undefined;
    if (!bytes) throw new LocalizedError((messages) => messages.history.noOldVersion(given, turn));
    writeAll(bytes, Deno.stdout);
    return 0;
  });
}

/** Erases a path's versions, or the turns before a day, for good. */
export function forgetOld(options: StateOptions & { before?: string }, path?: string): Promise<ExitCode> {
  if ((path === undefined) === (options.before === undefined)) {
    throw new LocalizedError((messages) => messages.history.pathOrBefore);
  }
  return withHistory(options, (ledger): ExitCode => {
    const say = ledger.vault.messages.history;
    // The last states have to be the present ones, or they would hold on to what is to go.
    observeNow(ledger, Date.now());
    if (path !== undefined) {
      const counts = forgetPath(ledger, pathArgument(ledger.vault, path));
      show(options, counts, () => say.forgotPath(counts.changes, counts.files));
      return 0;
    }
    const midnight = startOfDay(options.before ?? "");
    if (!midnight) throw new LocalizedError((messages) => messages.history.badDate);
    const turns = forgetBefore(ledger, midnight.getTime());
    show(options, { turns }, () => say.forgotTurns(turns));
    return 0;
  });
}
