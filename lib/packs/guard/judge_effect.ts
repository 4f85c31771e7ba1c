import type { FileEffect } from "../../shell/command.ts";
import { attempt, type Concern } from "./concern.ts";
import { unlessExcused } from "./exceptions.ts";
import type { GuardContext } from "./guard_context.ts";
import { locate } from "./locate.ts";
import { lostInstructions } from "./lost_instructions.ts";
import { concernsAboutOwnFiles } from "./own_files.ts";
import { PATH_POLICIES } from "./path_policies.ts";

/** The concerns about one change to a path, whatever else the call does. */
export function judgeEffect(
  effect: FileEffect,
  context: GuardContext,
  isExcused: (path: string) => boolean,
): Concern[] {
  return attempt(() => {
    const place = locate(effect.path, context);
    const checks = [
      () => lostInstructions(effect, place, context),
      ...PATH_POLICIES.map((policy) => () => policy(effect, place, context.vault)),
    ];
    const excusable = checks.flatMap((check) => unlessExcused(check, () => isExcused(place.path)));
    return [...attempt(() => concernsAboutOwnFiles(effect, place, context)), ...excusable];
  });
}
