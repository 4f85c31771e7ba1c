// The commands `history show` and `history forget`.
import {
  findPlaces,
  forgetBefore,
  forgetFiles,
  isIn,
  momentInWords,
  readMoment,
  readPast,
  takeLook,
  trailsAt,
  versionAt,
} from "../history/mod.ts";
import { LocalizedError } from "../messages/mod.ts";
import { writeAll } from "../system/mod.ts";
import { type ExitCode, printLines, show, type StateOptions } from "./command.ts";
import { openHistory } from "./with_history.ts";

/** Prints a file as it was at a time, byte for byte. */
export function showOld(options: StateOptions, time: string, name: string): Promise<ExitCode> {
  return openHistory(options, { onlyReads: true }, (history): ExitCode => {
    const { contents, vault } = history;
    const say = vault.messages.history;
    if (!history.isVaultLost) takeLook(history);
    const { path, version, moment } = versionAt(readPast(history), name, time);
    const when = momentInWords(moment, vault.messages);
    if (!version.content || !contents.isSound(version.content)) {
      throw new Error(say.noCopy(path, when, say.notKept[version.notKept ?? "damaged"]));
    }
    if (Deno.stderr.isTerminal()) printLines([say.showing(path, when)], Deno.stderr);
    for (const piece of contents.pieces(version.content)) writeAll(piece, Deno.stdout);
    return 0;
  });
}

/** Erases a note's or folder's versions, or the turns before a time, for good. */
export function forgetOld(options: StateOptions & { before?: string }, name?: string): Promise<ExitCode> {
  if ((name === undefined) === (options.before === undefined)) {
    throw new LocalizedError((messages) => messages.history.pathOrBefore);
  }
  return openHistory(options, {}, (history): ExitCode => {
    const say = history.vault.messages.history;
    // Look first. Otherwise an outdated last-seen version would keep alive a copy that should be erased.
    if (!history.isVaultLost) takeLook(history);
    const past = readPast(history);
    if (name !== undefined) {
      const places = findPlaces(past, name);
      const trails = places.flatMap((place) => trailsAt(past, place));
      const counts = forgetFiles(history, trails, (path) => places.some((place) => isIn(place, path)));
      show(options, counts, () => say.forgotPath(counts.changes, counts.files));
      return 0;
    }
    forgetBefore(history, readMoment(past, options.before ?? "", "start").time);
    const remaining = new Set(readPast(history).entries.map(({ turn }) => turn));
    const turns = new Set(past.entries.map(({ turn }) => turn)).difference(remaining).size;
    show(options, { turns }, () => say.forgotTurns(turns));
    return 0;
  });
}
