import { ROOT_INSTRUCTIONS } from "../../instructions/instruction_files.ts";
import type { FileEffect } from "../../shell/command.ts";
import { isLiteral, literalPath } from "../../shell/words.ts";
import { pathKey } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import type { Concern } from "./concern.ts";
import type { GuardContext } from "./guard_context.ts";
import { locate, type Place } from "./locate.ts";

/** The concern about deleting one of the root instructions by name. Without them, every later session goes wrong. */
export function lostInstructions(effect: FileEffect, place: Place, context: GuardContext): Concern[] {
  if (place.zone !== "vault" || !isLiteral(place.path)) return [];

  const key = pathKey(literalPath(place.path));
  const path = ROOT_INSTRUCTIONS.find((name) => pathKey(name) === key);
  if (path === undefined || !throwsAway(effect, context)) return [];
  return findPath(context.vault.root, path) === undefined ? [] : [{ kind: "deletesInstructions", path }];
}

function throwsAway({ action, to = "" }: FileEffect, context: GuardContext): boolean {
  if (action !== "move") return action === "delete" || action === "trash";

  const { zone, path } = locate(to, context);
  return zone === "vault" ? path.split("/")[0] === ".trash" : zone !== "unknown";
}
