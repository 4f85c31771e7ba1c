// What the hooks run or are run by: their files, config and registration, the checker, and git's programs. No exception
// in the config covers them.
import { type FileEffect, takesAway } from "../../shell/command.ts";
import { literalStart, reaches } from "../../shell/files_at.ts";
import { fits, hasUnknown, isLiteral, spell } from "../../shell/words.ts";
import { pathBelow, pathKey } from "../../system/paths.ts";
import { HOOKS_FOLDER } from "../../vault/own_paths.ts";
import { isNote, vaultPath } from "../../vault/vault_path.ts";
import { asNamedAndReal, behindLinks } from "./behind_links.ts";
import { checkerScripts } from "./checker_scripts.ts";
import type { Concern } from "./concern.ts";
import type { GuardContext } from "./guard_context.ts";
import type { Place } from "./locate.ts";
import { protectedPaths } from "./protected_paths.ts";

/** The concern about a change to a protected path, or the removal of a folder that holds one. */
export function concernsAboutOwnFiles(effect: FileEffect, place: Place, context: GuardContext): Concern[] {
  if (effect.action === "mkdir" || place.zone === "unknown") return [];

  const { vault } = context;
  const removes = takesAway(effect.action);
  const written = place.zone === "vault" ? `${vault.root}/${place.path}` : place.absolute;
  // To remove a link does nothing to what it leads to.
  const real = behindLinks(vault, written, { followsLast: !removes || effect.path.endsWith("/") });

  // What a copy puts into its target may be a folder, which then merges with the one that is there.
  const mayArriveAsFolder = effect.isTarget === true && !effect.transfer && isLiteral(written);
  const takesAllBelow = removes || mayArriveAsFolder;
  const isTouched = (own: string): boolean => [written, real].some((path) => touches(path, own, takesAllBelow));
  const what = spell(place.path);

  // Most changes are to a note. None of the vault's protected files is one, so they need not be looked for.
  const isVaultNote = isNote(real) && vaultPath(vault, real) !== undefined && vaultPath(vault, written) !== undefined;
  if (isVaultNote && !context.protect.some(isTouched)) return [];

  const hit = protectedPaths(context).find(({ path }) => isTouched(path));
  if (hit) return [{ kind: hit.kind, what }];

  // The owner may put files into the hooks' folder. Anything else that is done to it is done to ours too.
  const isWholeFolder = !effect.transfer && pathBelow(`${vault.root}/${HOOKS_FOLDER}`, real) === "";
  if (isWholeFolder) return [{ kind: "changesHooks", what }];

  const scripts = checkerScripts(vault).flatMap((path) => asNamedAndReal(vault, path));
  return scripts.some(isTouched) ? [{ kind: "changesChecker", what }] : [];
}

function touches(pattern: string, own: string, takesAllBelow: boolean): boolean {
  const start = literalStart(pattern);
  if (pathBelow(own, start) !== undefined) return true;
  // A name that cannot be known, such as one from `mktemp`, is taken to be none of ours.
  if (hasUnknown(pattern)) return false;
  const matches = takesAllBelow ? reaches(pattern, own) : fits(pathKey(pattern), pathKey(own));
  if (!matches) return false;

  // A wildcard takes no name that starts with a dot, unless it starts with one itself.
  const isHidden = (path: string): boolean => pathBelow(start, path)?.startsWith(".") ?? false;
  return isLiteral(pattern) || !isHidden(own) || isHidden(pattern);
}
