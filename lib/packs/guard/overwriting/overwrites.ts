// Losing text by writing over it. To write new text into one named note is an edit, and no concern.
import type { Command, FileEffect } from "../../../shell/command.ts";
import { hasUnknown, hasWildcardName, mayMatchNotes, spell } from "../../../shell/words.ts";
import { isNote } from "../../../vault/vault_path.ts";
import { attempt, type Concern, type Overwrite } from "../concern.ts";
import type { Exceptions } from "../exceptions.ts";
import type { GuardContext } from "../guard_context.ts";
import { isBuildOutput } from "../is_build_output.ts";
import { locate } from "../locate.ts";
import { isLitter } from "../scale_of.ts";
import { VaultFiles } from "../vault_files.ts";
import { holdsWriting } from "./holds_writing.ts";
import type { WriteContext } from "./landings.ts";
import { LineSoFar } from "./line_so_far.ts";
import { entriesWritten } from "./name_in_loop.ts";
import { type Arrivals, transferLosses } from "./transfer_losses.ts";

/** The concerns about what a line's commands overwrite. */
export function overwrites(commands: Command[], guardContext: GuardContext, exceptions: Exceptions): Concern[] {
  const context = {
    ...guardContext,
    files: new VaultFiles(guardContext.vault.root),
    soFar: new LineSoFar(guardContext),
  };
  const arrivals: Arrivals = new Map();
  const lastEffectOn = new Map(commands.flatMap(({ effects }) => effects).map((effect) => [effect.path, effect]));
  const lost = new Map<Overwrite["kind"], Set<string>>();

  function follow(command: Command, effect: FileEffect): Concern[] {
    // `: > report.md` before a loop that adds to it is one way to write it anew.
    const isFilledLater = effect.emptied === "onRequest" && lastEffectOn.get(effect.path) !== effect;
    const losses = isFilledLater && !hasWildcardName(effect.path) ? [] : lossesBy(effect, arrivals, context);
    for (const { kind, path } of losses) {
      if (!exceptions.excuse(command, path)) lost.set(kind, (lost.get(kind) ?? new Set<string>()).add(path));
    }
    context.soFar.addEffect(command, effect);
    return [];
  }

  const failures: Concern[] = [];
  for (const command of commands) {
    for (const effect of command.effects) failures.push(...attempt(() => follow(command, effect)));
    context.soFar.addCommand(command);
  }
  return [...[...lost].map(([kind, paths]): Concern => ({ kind, paths: [...paths].map(spell).sort() })), ...failures];
}

function lossesBy(effect: FileEffect, arrivals: Arrivals, context: WriteContext): Overwrite[] {
  const { zone, path } = locate(effect.path, context);
  // Such a script is a slip whatever files it gets.
  if (effect.emptied === "byScript" && hasUnknown(path) && zone !== "scratch") {
    return [{ kind: "printsNothingBack", path }];
  }
  if (zone !== "vault") return [];

  const losses = effect.transfer
    ? transferLosses(effect, effect.transfer, path, arrivals, context)
    : writeLosses(effect, path, context);
  return losses.length > 0 && isBuildOutput(context.vault, path) ? [] : losses;
}

function writeLosses(effect: FileEffect, pattern: string, context: WriteContext): Overwrite[] {
  const { files, soFar } = context;
  const kind = kindOfWrite(effect, pattern, soFar);
  if (kind === undefined) return [];

  return entriesWritten(pattern, effect, files, context)
    .filter((entry) => isWorthAsking(kind, entry.path, soFar) && files.hasContent(entry))
    .map(({ path }) => ({ kind, path }));
}

/** What is never meant is asked about for any file. What may be meant is, only where it costs text that nobody saved. */
function isWorthAsking(kind: Overwrite["kind"], path: string, soFar: LineSoFar): boolean {
  if (kind === "emptiesNotes") return holdsWriting(path) && !soFar.hasSavedOrTested(path);
  if (kind === "addsOverNotes") return (holdsWriting(path) || isNote(path)) && !soFar.hasRemovedOrSaved(path);
  // In a loop a test proves nothing: `[ -f "$f" ] || continue` lets every note through.
  if (kind === "overwritesInBulk") return !isLitter(path) && !soFar.hasRemovedOrSaved(path);
  return true;
}

function kindOfWrite(
  { action, emptied, meantAsNew }: FileEffect,
  pattern: string,
  soFar: LineSoFar,
): Overwrite["kind"] | undefined {
  if (meantAsNew) return "addsOverNotes";
  if (emptied === "beforeReading") return "emptiesOwnInput";
  if (emptied === "byScript") return "printsNothingBack";

  // A loop that reads each note and then writes it back is an edit, as `sed -i` is.
  const replacesMany = action === "replace" && hasWildcardName(pattern) && mayMatchNotes(pattern);
  if (replacesMany && (emptied || !soFar.read.has(pattern))) return "overwritesInBulk";
  return emptied === "onRequest" ? "emptiesNotes" : undefined;
}
