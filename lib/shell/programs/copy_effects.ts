// The programs that move, copy, mirror and pack files.
import type { FileEffect } from "../command.ts";
import { effectOnEach, transferEffects } from "../file_effects.ts";
import { parseOptions } from "../options.ts";
import { everythingBelow, SOME } from "../words.ts";

/** `mv SOURCE… TARGET`. */
export function mvEffects(args: string[]): FileEffect[] {
  const { sources, target } = sourcesAndTarget(args);
  return transferEffects(sources, target, { move: true });
}

/** `cp SOURCE… TARGET`. Copying /dev/null is a way to empty a file. */
export function cpEffects(args: string[]): FileEffect[] {
  const { sources, target } = sourcesAndTarget(args);
  if (sources[0] === "/dev/null") return [{ action: "replace", path: target }];
  return transferEffects(sources, target, { move: false });
}

/** `ln SOURCE… TARGET`. */
export function lnEffects(args: string[]): FileEffect[] {
  const { sources, target } = sourcesAndTarget(args);
  return transferEffects(sources, target, { move: false });
}

/** The target is the last operand, unless `-t` names it. */
function sourcesAndTarget(args: string[]): { sources: string[]; target: string } {
  const { operands, value } = parseOptions(args, "t target-directory S suffix");
  const folder = value("t", "target-directory");
  if (folder !== undefined) return { sources: operands, target: folder };
  return { sources: operands.slice(0, -1), target: operands.at(-1) ?? "" };
}

/** `rename EXPRESSION PATH…`. The new names are not worked out, so each file is taken to stay in its place. */
export function renameEffects(args: string[]): FileEffect[] {
  const [_expression, ...paths] = parseOptions(args).operands;
  return paths.map((path) => ({ action: "move", path, to: path }));
}

/** `rsync SOURCE… TARGET`. */
export function rsyncEffects(args: string[]): FileEffect[] {
  const { operands, has } = parseOptions(args, "e f exclude include filter exclude-from files-from");
  if (has("n", "dry-run", "list-only")) return [];

  const target = operands.at(-1) ?? "";
  // --del, --delete, --delete-after and their kin.
  const mirrors = args.some((arg) => arg.startsWith("--del"));
  const transfers = transferEffects(operands.slice(0, -1), target, { move: has("remove-source-files") });
  return mirrors ? [...mirrorDeletions(target), ...transfers] : transfers;
}

/** `rclone VERB SOURCE [TARGET]`. */
export function rcloneEffects(args: string[]): FileEffect[] {
  const { operands, has } = parseOptions(args);
  if (has("n", "dry-run")) return [];

  const [verb, source = "", target] = operands;
  if (verb === "sync") return mirrorDeletions(target);
  if (verb === "purge" || verb === "delete") return [{ action: "delete", path: source, recursive: true }];
  return [];
}

/** `robocopy SOURCE TARGET /SWITCH…`. */
export function robocopyEffects(args: string[]): FileEffect[] {
  const [source, target, ...rest] = args;
  if (target === undefined) return [];
  // In Git Bash a switch is written with two slashes, lest it be taken for a path.
  const switches = rest.filter((arg) => arg.startsWith("/")).map((arg) => arg.replace(/^\/+/, "").toLowerCase());
  const onlyLists = switches.includes("l");
  if (onlyLists) return [];

  const mirrors = switches.includes("mir") || switches.includes("purge");
  const transfers = transferEffects([source], target, { move: switches.includes("mov") || switches.includes("move") });
  return mirrors ? [...mirrorDeletions(target), ...transfers] : transfers;
}

/** What a mirror deletes in its target: whatever the source lacks. */
function mirrorDeletions(target: string | undefined): FileEffect[] {
  return target ? [{ action: "delete", path: everythingBelow(target) + SOME }] : [];
}

/** `tar --remove-files` deletes what it has packed. */
export function tarEffects(args: string[]): FileEffect[] {
  // The first bundle of options needs no dash: `tar czf`.
  const dashed = args.map((arg, index) => index === 0 && /^\w/.test(arg) ? `-${arg}` : arg);
  const { operands, has } = parseOptions(dashed, "f file C");
  return has("remove-files") ? effectOnEach("delete", operands, { recursive: "known" }) : [];
}

/** `zip -m ARCHIVE PATH…` deletes what it has packed. */
export function zipEffects(args: string[]): FileEffect[] {
  const { operands, has } = parseOptions(args);
  const [_archive, ...paths] = operands;
  return has("m", "move") ? effectOnEach("delete", paths, { recursive: "known" }) : [];
}
