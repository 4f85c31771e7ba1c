// Deleting in bulk, and deleting what cannot be made again.
import type { Command, FileEffect } from "../../shell/command.ts";
import { filesAt, reaches } from "../../shell/files_at.ts";
import {
  hasWildcardName,
  isLiteral,
  isPattern,
  lastName,
  literalPath,
  mayMatchNotes,
  mayTakeFewer,
  namesInPath,
  spell,
  withoutFilter,
} from "../../shell/words.ts";
import { pathBelow } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import { statOf } from "../../vault/outgoing.ts";
import { locate, type Place, wholeFolder } from "./locate.ts";
import { describeStake } from "./stake.ts";
import type { Concern, Surroundings } from "./surroundings.ts";

const DRIVE = /^(?:\/|[a-z]:\/?|\/(?:mnt\/)?[a-z])$/i;
/** What editors and tools leave behind, and make again. */
const LITTER = /(?:\.(?:tmp|temp|bak|orig|swp|pyc|log)|~|^\.DS_Store|^Thumbs\.db)$/i;
const REBUILT = /^(?:node_modules|__pycache__|\.(?:pytest|mypy|ruff)_cache|\.venv)$/i;
/** Folders that a build clears before it makes them. */
const OUTPUT = /^\.?(?:build|dist|out|output|target|coverage|cache|te?mp|venv|next)$/i;
/** Where the disk cannot be asked, only these are taken for files: `vault.bak` and `2024.06` are folders. */
const FILE =
  /.\.(?:md|canvas|base|txt|json|ya?ml|csv|html?|css|[jt]s|py|sh|ps1|log|lock|tmp|pdf|png|jpe?g|gif|svg|webp|mp[34]|zip|tar|t?gz|docx|xlsx)$/i;

/** What a line has done so far: the folders that it made, and the places to which it moved things of the vault. */
interface Earlier {
  made: string[];
  moved: { from: Place; to: string }[];
}

/** The concerns about what a line's commands delete. `excused` tells whether the config lets a path through. */
export function deletions(
  commands: Command[],
  around: Surroundings,
  excused: (command: Command, path: string) => boolean,
): Concern[] {
  const { say, config } = around.vault;
  const concerns: Concern[] = [];
  const sorted: Record<ReturnType<typeof scaleOf>, Place[]> = { bulk: [], single: [], none: [] };
  const earlier: Earlier = { made: [], moved: [] };
  for (const command of commands) {
    for (const effect of command.effects) {
      const place = locate(effect.path, around);
      if (effect.action === "mkdir") earlier.made.push(place.absolute);
      if (effect.to && place.zone === "vault") {
        earlier.moved.push({ from: place, to: locate(effect.to, around).absolute });
      }
      if (!loses(effect, around)) continue;
      const lost = catastrophe(effect, place, around);
      if (lost) concerns.push({ level: "deny", firm: true, reason: `${say("destroys", "zerstört")} ${lost}` });
      const movedHere = earlier.moved.filter(({ to }) => !effect.to && pathBelow(place.absolute, to) !== undefined).map(
        ({ from }) => from,
      );
      for (const hit of [place, ...movedHere].filter(({ path }) => !excused(command, path))) {
        sorted[scaleOf(effect, hit, around, earlier)].push(hit);
      }
      const stray = strayHit(command, effect, place, around, earlier);
      if (stray) concerns.push(stray);
    }
  }
  if (concerns.some(({ level }) => level === "deny")) return concerns;
  const named = new Set(sorted.single.map(({ absolute }) => absolute)).size;
  return [
    ...concerns,
    ...describeLoss([...sorted.bulk, ...named >= config.guard.bulk_files ? sorted.single : []], around),
  ];
}

function describeLoss(places: Place[], { vault, vault: { say } }: Surroundings): Concern[] {
  const pathsIn = (
    zone: Place["zone"],
  ) => [...new Set(places.filter((place) => place.zone === zone).map(({ path }) => path))];
  const [inside, outside] = [pathsIn("vault"), pathsIn("outside").map(spell).join(", ")];
  const stakes = [
    inside.length > 0 && describeStake(vault, inside, { atMost: inside.some(mayTakeFewer) }),
    outside && say(`${outside}, outside the vault`, `${outside}, außerhalb des Vaults`),
    pathsIn("unknown").length > 0 &&
    say("paths that are only known once it runs", "Pfade, die erst beim Ausführen feststehen"),
  ];
  return stakes.filter(Boolean).map((stake) => ({ level: "ask", reason: `${say("deletes", "löscht")} ${stake}` }));
}

/** `cd /tmp/x; rm -rf *` empties the vault if there is no /tmp/x. */
function strayHit(
  { cwd }: Command,
  effect: FileEffect,
  place: Place,
  around: Surroundings,
  earlier: Earlier,
): Concern | undefined {
  if (effect.ifCdFailed === undefined || place.zone !== "scratch") return undefined;
  const { vault, temps } = around;
  const [folder, stray] = [locate(cwd, around).absolute, locate(effect.ifCdFailed, around)];
  const exists = !isLiteral(folder) ||
    [...temps, ...earlier.made].some((made) => pathBelow(folder, made) !== undefined);
  if (
    exists || stray.zone !== "vault" || scaleOf(effect, stray, around, earlier) !== "bulk" ||
    filesAt(vault.root, stray.path).length === 0
  ) return undefined;
  const stake = describeStake(vault, [stray.path], { atMost: false });
  return {
    level: "ask",
    reason: vault.say(
      `deletes ${stake} if its cd fails; join the two with &&`,
      `löscht ${stake}, falls sein cd fehlschlägt; verbinde beide mit &&`,
    ),
  };
}

/** Whether an effect takes content away: a move does if it leads out of the vault, an overwrite if it hits many. */
function loses({ action, path, to }: FileEffect, around: Surroundings): boolean {
  if (action === "move") {
    return locate(path, around).zone === "vault" && /^(?:scratch|outside)$/.test(locate(to ?? "", around).zone);
  }
  return action === "delete" || action === "wipe" ||
    (action === "replace" && hasWildcardName(path) && mayMatchNotes(path));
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
  { made }: Earlier,
): "bulk" | "single" | "none" {
  const name = lastName(path);
  if (zone === "scratch" || namesInPath(path).some((part) => REBUILT.test(part))) return "none";
  const onDisk = zone === "vault" && isLiteral(path) ? findPath(root, literalPath(path)) : undefined;
  if (onDisk !== undefined && statOf(`${root}/${onDisk}`)?.isDirectory) {
    const isEmpty = [...Deno.readDirSync(`${root}/${onDisk}`)].length === 0 && !/^\.(?:git|obsidian)$/.test(onDisk);
    const isLink = Deno.lstatSync(`${root}/${onDisk}`).isSymlink;
    return recursive && !isEmpty && !isLink ? "bulk" : "none";
  }
  if (LITTER.test(withoutFilter(name)) && (zone === "vault" || recursive !== true)) return "none";
  if (isPattern(path)) return "bulk";
  if (recursive !== true || onDisk !== undefined || FILE.test(name)) return "single";
  // A folder that is not there yet may be filled by the line itself.
  return zone === "vault" && isLiteral(path) && (OUTPUT.test(name) || made.includes(absolute)) ? "none" : "bulk";
}
