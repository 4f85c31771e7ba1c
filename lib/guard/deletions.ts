// Deleting in bulk, and deleting what cannot be made again.
import type { Command, FileEffect } from "../shell/scope.ts";
import { isLiteral, isPattern, lastName, SOME, spell } from "../shell/words.ts";
import { statOf } from "../vault/files.ts";
import { findPath } from "../vault/walk.ts";
import { locate, type Place, reaches, wholeFolder } from "./locate.ts";
import { describeStake } from "./stake.ts";
import type { Concern, Surroundings } from "./surroundings.ts";

const DRIVE = /^(?:\/|[a-z]:\/?|\/(?:mnt\/)?[a-z])$/i;
/** What editors and tools leave behind, and make again. */
const LITTER = /(?:\.(?:tmp|temp|bak|orig|swp|pyc|log)|~|^\.DS_Store|^Thumbs\.db)\uE005?$/i;
const REBUILT = /(?:^|[/\uE002])(?:node_modules|__pycache__|\.(?:pytest|mypy|ruff)_cache|\.venv)(?:\uE005?$|\/)/i;
/** Folders that a build clears before it makes them. */
const OUTPUT = /^\.?(?:build|dist|out|output|target|coverage|cache|te?mp|venv|next)$/i;

/** The concerns about what a line's commands delete. `excused` tells whether the config lets a path through. */
export function deletions(
  commands: Command[],
  around: Surroundings,
  excused: (command: Command, path: string) => boolean,
): Concern[] {
  const { vault: { say, config }, vault } = around;
  const concerns: Concern[] = [];
  const bulk: Place[] = [];
  const single: Place[] = [];
  const made = new Set<string>();
  for (const command of commands) {
    for (const effect of command.effects) {
      const place = locate(effect.path, around);
      if (effect.action === "mkdir") made.add(place.absolute);
      if (effect.action === "move" && effect.to) made.delete(locate(effect.to, around).absolute);
      if (!loses(effect, around)) continue;
      const lost = catastrophe(effect, place, around);
      if (lost) concerns.push({ level: "deny", firm: true, reason: `${say("destroys", "zerstört")} ${lost}` });
      else if (!excused(command, place.path)) {
        ({ bulk, single, none: [] as Place[] })[scaleOf(effect, place, around, made)].push(place);
      }
    }
  }
  if (concerns.length > 0) return concerns;
  const places = [
    ...bulk,
    ...new Set(single.map(({ absolute }) => absolute)).size >= config.guard.bulk_files ? single : [],
  ];
  const pathsIn = (
    zone: Place["zone"],
  ) => [...new Set(places.filter((place) => place.zone === zone).map(({ path }) => path))];
  const [inside, outside] = [pathsIn("vault"), pathsIn("outside").map(spell).join(", ")];
  const stakes = [
    inside.length > 0 && describeStake(vault, inside, { atMost: inside.some((path) => /[\uE003-\uE005]/.test(path)) }),
    outside && say(`${outside}, outside the vault`, `${outside}, außerhalb des Vaults`),
    pathsIn("unknown").length > 0 &&
    say("paths that are only known once it runs", "Pfade, die erst beim Ausführen feststehen"),
  ];
  return stakes.filter(Boolean).map((stake) => ({ level: "ask", reason: `${say("deletes", "löscht")} ${stake}` }));
}

/** Whether an effect takes content away: a move does if it leads out of the vault, an overwrite if it hits many. */
function loses({ action, path, to }: FileEffect, around: Surroundings): boolean {
  if (action === "move") {
    return locate(path, around).zone === "vault" && /^(?:scratch|outside)$/.test(locate(to ?? "", around).zone);
  }
  return action === "delete" || action === "wipe" ||
    (action === "replace" && /[\uE000-\uE002][^/]*\.md\uE005?$|[\uE000-\uE002]\uE005?$/i.test(path));
}

function catastrophe(
  { action, path, recursive }: FileEffect,
  { absolute, zone }: Place,
  { vault, home }: Surroundings,
): string | undefined {
  const { say } = vault;
  if (action === "wipe") return `${say("the drive", "das Laufwerk")} ${lastName(path)}`;
  const folder = zone === "unknown" || action === "move" ? undefined : wholeFolder(absolute, Boolean(recursive));
  if (folder === undefined) return undefined;
  if (DRIVE.test(folder)) return `${say("the drive", "das Laufwerk")} ${folder}`;
  if (reaches(folder, vault.root) || reaches(folder, vault.realRoot)) return say("the whole vault", "den ganzen Vault");
  return reaches(folder, home) || /^(?:[a-z]:)?\/(?:home|users)(?:\/[^/]+)?$/i.test(folder)
    ? say("the home folder", "den Benutzerordner")
    : undefined;
}

function scaleOf(
  { recursive }: FileEffect,
  { zone, path, absolute }: Place,
  { vault: { root } }: Surroundings,
  made: Set<string>,
): "bulk" | "single" | "none" {
  const name = lastName(path);
  if (zone === "scratch" || REBUILT.test(path)) return "none";
  const onDisk = zone === "vault" && isLiteral(path) ? findPath(root, path.replace(SOME, "")) : undefined;
  if (onDisk !== undefined && statOf(`${root}/${onDisk}`)?.isDirectory) {
    const isEmpty = [...Deno.readDirSync(`${root}/${onDisk}`)].length === 0 && !/^\.(?:git|obsidian)$/.test(onDisk);
    const isLink = Deno.lstatSync(`${root}/${onDisk}`).isSymlink;
    return recursive && !isEmpty && !isLink ? "bulk" : "none";
  }
  if (LITTER.test(name)) return "none";
  if (isPattern(path)) return "bulk";
  if (recursive !== true || onDisk !== undefined || /.\.\w{1,6}$/.test(name)) return "single";
  // A folder that is not there yet may be filled by the line itself.
  return zone === "vault" && isLiteral(path) && (OUTPUT.test(name) || made.has(absolute)) ? "none" : "bulk";
}
