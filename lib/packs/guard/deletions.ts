// Deleting in bulk, and deleting what cannot be made again.
import type { Command, FileEffect } from "../../shell/command.ts";
import { hasWildcardName, isLiteral, mayMatchNotes, mayTakeFewer, spell } from "../../shell/words.ts";
import { pathBelow } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { catastrophe } from "./catastrophe.ts";
import { attempt, type Concern } from "./concern.ts";
import type { Exceptions } from "./exceptions.ts";
import type { GuardContext } from "./guard_context.ts";
import { locate, type Place } from "./locate.ts";
import { scaleOf } from "./scale_of.ts";
import { stakeOf } from "./stake.ts";

/** What a line has done so far. */
interface Tally {
  /** As absolute paths. */
  madeFolders: string[];
  /** Things of the vault, and the absolute paths to which they went. */
  moves: { from: Place; to: string }[];
  /** The places that it has deleted, by how much goes with each. */
  bulk: Place[];
  single: Place[];
}

/** The concerns about what a line's commands delete. */
export function deletions(commands: Command[], context: GuardContext, exceptions: Exceptions): Concern[] {
  const denials = commands.flatMap(({ effects }) => effects).flatMap((effect) => catastrophes(effect, context));
  if (denials.length > 0) return denials;

  const tally: Tally = { madeFolders: [], moves: [], bulk: [], single: [] };
  const concerns: Concern[] = [];
  for (const command of commands) {
    for (const effect of command.effects) {
      concerns.push(...attempt(() => followEffect(command, effect, tally, context, exceptions)));
    }
  }

  const namedFiles = new Set(tally.single.map(({ absolute }) => absolute));
  const areMany = namedFiles.size >= context.vault.config.guard.bulk_files;
  return [...concerns, ...concernsByZone(areMany ? [...tally.bulk, ...tally.single] : tally.bulk, context.vault)];
}

function catastrophes(effect: FileEffect, context: GuardContext): Concern[] {
  const concern = losesContent(effect, context) && catastrophe(effect, locate(effect.path, context), context);
  return concern ? [concern] : [];
}

/** Whether an effect takes content away: a move does if it leads out of the vault, an overwrite if it hits many. */
function losesContent({ action, path, to = "" }: FileEffect, context: GuardContext): boolean {
  if (action === "replace") return hasWildcardName(path) && mayMatchNotes(path);
  if (action !== "move") return action === "delete" || action === "wipe";

  const target = locate(to, context).zone;
  return locate(path, context).zone === "vault" && (target === "scratch" || target === "outside");
}

/** Enters an effect in the tally. Gives the concern that it raises by itself, if any. */
function followEffect(
  command: Command,
  effect: FileEffect,
  tally: Tally,
  context: GuardContext,
  exceptions: Exceptions,
): Concern[] {
  const place = locate(effect.path, context);
  if (effect.action === "mkdir") tally.madeFolders.push(place.absolute);
  if (effect.to && place.zone === "vault") tally.moves.push({ from: place, to: locate(effect.to, context).absolute });
  if (!losesContent(effect, context) || isJudgedAsOverwrite(effect, place)) return [];

  const lostPlaces = effect.to ? [place] : [place, ...movedInto(place, tally)];
  for (const lost of lostPlaces) {
    if (exceptions.excuse(command, lost.path)) continue;
    const scale = scaleOf(effect, lost, context.vault, tally.madeFolders);
    if (scale !== "none") tally[scale].push(lost);
  }
  return place.zone === "scratch" ? lossIfCdFails(command, effect, tally, context) : [];
}

/** In the vault, overwriting has rules of its own. Elsewhere, names that a loop makes up are taken to be new. */
function isJudgedAsOverwrite({ action, path, loopItem = path }: FileEffect, { zone }: Place): boolean {
  return action === "replace" && (zone === "vault" || loopItem !== path);
}

/** In `mv Inbox x; rm -r x` it is Inbox that goes. */
function movedInto(place: Place, { moves }: Tally): Place[] {
  return moves.filter(({ to }) => pathBelow(place.absolute, to) !== undefined).map(({ from }) => from);
}

/** `cd /tmp/x; rm -rf *` empties the vault if there is no /tmp/x. */
function lossIfCdFails(command: Command, effect: FileEffect, { madeFolders }: Tally, context: GuardContext): Concern[] {
  if (effect.ifCdFailed === undefined) return [];
  const { vault, temps } = context;

  // A folder whose name is not known is mostly one that `mktemp` has just made.
  const folder = locate(command.cwd, context).absolute;
  const isThere = !isLiteral(folder) ||
    [...temps, ...madeFolders].some((existing) => pathBelow(folder, existing) !== undefined);
  if (isThere) return [];

  const hit = locate(effect.ifCdFailed, context);
  if (hit.zone !== "vault" || scaleOf(effect, hit, vault, madeFolders) !== "bulk") return [];

  const stake = stakeOf(vault, [hit.path], { atMost: false });
  const isNothing = stake.notes + stake.otherFiles === 0 && stake.unreadable.length === 0;
  return isNothing ? [] : [{ kind: "deletesIfCdFails", stake }];
}

function concernsByZone(places: Place[], vault: Vault): Concern[] {
  function pathsIn(zone: Place["zone"]): string[] {
    return [...new Set(places.filter((place) => place.zone === zone).map(({ path }) => path))];
  }

  const concerns: Concern[] = [];
  const inside = pathsIn("vault");
  if (inside.length > 0) {
    concerns.push({ kind: "deletesNotes", stake: stakeOf(vault, inside, { atMost: inside.some(mayTakeFewer) }) });
  }
  const outside = pathsIn("outside");
  if (outside.length > 0) concerns.push({ kind: "deletesOutside", paths: outside.map(spell) });
  if (pathsIn("unknown").length > 0) concerns.push({ kind: "deletesUnknown" });
  return concerns;
}
