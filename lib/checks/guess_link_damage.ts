// The dead links that fit what a command took away, where its operands do not tell the files one by one.
import { type LinkIndex, linkIndex, linksNaming } from "../links/link_index.ts";
import { joinClamped } from "../links/link_resolver.ts";
import { splitTarget } from "../markdown/split_target.ts";
import {
  everythingBelow,
  fits,
  hasAnyDepth,
  isLiteral,
  isWildcardOnly,
  lastName,
  withoutNoteExtension,
} from "../shell/words.ts";
import { dirname, pathKey } from "../system/paths.ts";
import { isFolder } from "../vault/find_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { isAttachment } from "../vault/vault_path.ts";
import type { LinkDamage } from "./link_damage.ts";
import type { Operand } from "./read_operands.ts";

/** An operand as keys. */
interface Taken {
  pattern: string;
  to?: string;
  /** It went into a folder of the vault, where its files still answer to their names. */
  keepsNames: boolean;
}

const RELATIVE_LINK = /^\.\.?\//;

/** Holds the vault's dead links against operands. */
export function guessLinkDamage(vault: Vault, operands: Operand[]): LinkDamage {
  const taken = operands.map(({ path, to }): Taken => ({
    pattern: pathKey(path),
    to: to && pathKey(to),
    keepsNames: to !== undefined && isFolder(vault.root, to),
  }));

  const index = linkIndex(vault);
  const damage: LinkDamage = {
    index,
    introduced: [],
    broken: [],
    redirected: [],
    uncertain: [],
    hasLinksThatRepairMisreads: false,
  };
  const names = taken.map(({ pattern }) => withoutNoteExtension(lastName(pattern)));
  for (const { link, file } of linksNaming(index, names)) {
    const { path } = splitTarget(link);
    if (index.resolve(path, file)) continue;
    const key = pathKey(joinClamped(RELATIVE_LINK.test(path) ? dirname(file) : "", path));
    const matching = taken.filter((operand) => tookTarget(operand, key));
    const dead = matching.length > 0 ? index.check(link, file) : undefined;
    if (!dead) continue;

    const isCertain = key.includes("/") || matching.some(({ pattern }) => !isWildcardOnly(pattern));
    if (isCertain) damage.broken.push({ ...dead, meant: destinationOf(matching[0], key, index) });
    else damage.uncertain.push(dead);
  }
  return damage;
}

function tookTarget({ pattern, keepsNames }: Taken, key: string): boolean {
  if (keepsNames && !key.includes("/")) return false;
  const targets = isAttachment(key) ? [key] : [key, `${key}.md`];
  return targets.some((target) => couldMean(target, pattern));
}

/** Whether a link's target, which may be the tail of a path, can have meant a file that an operand took. */
function couldMean(target: string, pattern: string): boolean {
  const names = pattern.split("/");
  return names.some((_, index) => {
    const tail = names.slice(index).join("/");
    // Without its folder, a wildcard for any depth would match every path.
    if (index > 0 && hasAnyDepth(tail) && target.includes("/")) return false;
    const mayBeFolder = index === 0 || isLiteral(tail);
    return fits(tail, target) || (mayBeFolder && fits(everythingBelow(tail), target));
  });
}

function destinationOf({ to, keepsNames }: Taken, key: string, index: LinkIndex): string | undefined {
  if (to === undefined || !isLiteral(to)) return undefined;
  return index.resolve(keepsNames ? `${to}/${lastName(key)}` : to, "");
}
