// What a shell command that moved or deleted files did to the vault's links.
import { projectVariables } from "../agents/adapters.ts";
import { splitTarget } from "../markdown/split_target.ts";
import type { Dialect } from "../shell/command.ts";
import { type Line, readLine } from "../shell/read_line.ts";
import { operandInVault, resolveOperand } from "../shell/resolve_operand.ts";
import {
  everythingBelow,
  fits,
  hasAnyDepth,
  isLiteral,
  isWildcardOnly,
  lastName,
  withoutNoteExtension,
} from "../shell/words.ts";
import { dirname, pathKey, resolvePath } from "../system/paths.ts";
import { findPath } from "../vault/find_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { statOf } from "../vault/outgoing.ts";
import { isVisible } from "../vault/vault_path.ts";
import type { Damage } from "./call_damage.ts";
import { type DeadLink, isAttachment, linkIndex, linksInNotes } from "./link_index.ts";
import { joinClamped } from "./link_resolver.ts";

/** A vault path or pattern that a command took away, and where it went. Both are keys. */
interface Operand {
  pattern: string;
  to?: string;
  /** It went into a folder of the vault, where its files still answer to their names. */
  keepsNames: boolean;
}

/** Looks at a command line after it ran. `cwd` is the working folder at its end. */
export function shellDamage(vault: Vault, dialect: Dialect, text: string, cwd: string): Damage | undefined {
  const operands = operandsOf(vault, dialect, text, cwd);
  if (operands.length === 0) return undefined;

  const index = linkIndex(vault);
  const [broken, uncertain]: DeadLink[][] = [[], []];
  const hints = new Map<DeadLink, string | undefined>();
  const names = operands.map(({ pattern }) => withoutNoteExtension(lastName(pattern)));
  for (const { link, file } of linksInNotes(index, ...names)) {
    const { path } = splitTarget(link);
    if (index.resolve(path, file)) continue;
    const key = pathKey(/^\.\.?\//.test(path) ? joinClamped(dirname(file), path) : joinClamped("", path));
    const targets = isAttachment(key) ? [key] : [key, `${key}.md`];
    const matching = operands.filter(({ pattern, keepsNames }) =>
      (!keepsNames || key.includes("/")) && targets.some((target) => couldMean(target, pattern))
    );
    const dead = matching.length > 0 && index.check(link, file);
    if (!dead) continue;
    const [{ keepsNames, to }] = matching;
    const moved = to !== undefined && isLiteral(to)
      ? index.resolve(keepsNames ? `${to}/${lastName(key)}` : to, "")
      : undefined;
    hints.set(dead, moved?.replace(/\.md$/i, ""));
    if (key.includes("/") || matching.some(({ pattern }) => !isWildcardOnly(pattern))) broken.push(dead);
    else uncertain.push(dead);
  }
  return { index, broken, uncertain, hint: (dead) => hints.get(dead) };
}

function operandsOf(vault: Vault, dialect: Dialect, text: string, cwd: string): Operand[] {
  const end = resolvePath(vault.root, cwd || ".");
  const line = readLine(dialect, text, end, projectVariables(vault.root));
  const start = startOf(line, end, vault.root);
  const inVault = (operand = "") => {
    const path = operandInVault(vault, start, operand);
    return path !== undefined && isVisible(path) ? pathKey(path) : undefined;
  };
  const isFolder = (path?: string) => {
    const found = path === undefined ? undefined : findPath(vault.root, path);
    return found !== undefined && statOf(`${vault.root}/${found}`)?.isDirectory === true;
  };
  return line.commands.flatMap(({ effects }) => effects).flatMap(({ action, path, to }) => {
    const pattern = /^(?:delete|trash|move)$/.test(action) ? inVault(path) : undefined;
    const keepsNames = isFolder(inVault(to));
    // A wildcard in a folder that is not there took nothing.
    const tookNothing = pattern && isWildcardOnly(pattern) && isLiteral(dirname(pattern)) &&
      !isFolder(joinClamped(dirname(pattern), ""));
    return pattern && !tookNothing ? [{ pattern, keepsNames, to: inVault(to) }] : [];
  });
}

/** Whether a link's target, which may be the tail of a path, can have meant a file that an operand took. */
function couldMean(target: string, pattern: string): boolean {
  const names = pattern.split("/");
  return names.some((_, index) => {
    const tail = names.slice(index).join("/");
    // Without its folder, a wildcard for any depth would match every path.
    if (index > 0 && hasAnyDepth(tail) && target.includes("/")) return false;
    return fits(tail, target) || ((index === 0 || isLiteral(tail)) && fits(everythingBelow(tail), target));
  });
}

/** The folder in which a line began. Once it has run, the client reports only `end`, the one after its `cd`. */
function startOf({ cwd: change }: Line, end: string, root: string): string {
  const candidates = [root, resolvePath(end, change.replace(/[^/\\]+/g, (name) => name === "." ? "." : "..") || ".")];
  return candidates.find((start) => pathKey(resolveOperand(start, change || ".")) === pathKey(end)) ?? end;
}
