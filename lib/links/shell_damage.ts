// What a shell command that moved or deleted files did to the vault's links.
import { splitTarget } from "../markdown/links.ts";
import { readLine, startOf } from "../shell/read_line.ts";
import { resolveOperand } from "../shell/resolve_operand.ts";
import type { Dialect } from "../shell/scope.ts";
import { DEEP, fits, isLiteral, lastName, STAR } from "../shell/words.ts";
import type { Damage } from "./call_damage.ts";
import { type DeadLink, linkIndex, linksInNotes } from "./link_index.ts";
import { joinClamped } from "./link_resolver.ts";
import { type Vault, vaultPath } from "../vault/open_vault.ts";
import { dirname, pathKey, resolvePath } from "../vault/paths.ts";
import { isVisible } from "../vault/walk.ts";

/** Looks at a command line after it ran. `cwd` is the working folder at its end. */
export function shellDamage(vault: Vault, dialect: Dialect, text: string, cwd: string): Damage | undefined {
  const end = resolvePath(vault.root, cwd || ".");
  const line = readLine(dialect, text, end, { CLAUDE_PROJECT_DIR: vault.root });
  const start = startOf(line, end, vault.root);
  const inVault = (operand = "") => {
    const path = /^[\uE003\uE004]|^$/.test(operand) ? undefined : vaultPath(vault, resolveOperand(start, operand));
    return path !== undefined && isVisible(path) ? pathKey(path) : undefined;
  };
  const operands = line.commands.flatMap(({ effects }) => effects).flatMap(({ action, path, to }) => {
    const pattern = /^(?:delete|trash|move)$/.test(action) ? inVault(path) : undefined;
    return pattern ? [{ pattern, staysInVault: inVault(to) !== undefined }] : [];
  });
  if (operands.length === 0) return undefined;

  const index = linkIndex(vault);
  const [broken, uncertain]: DeadLink[][] = [[], []];
  const names = operands.map(({ pattern }) => lastName(pattern).replace(/\.md\uE005?$/, ""));
  for (const { link, file } of linksInNotes(index, ...names)) {
    const { path } = splitTarget(link);
    if (index.resolve(path, file)) continue;
    const key = pathKey(/^\.\.?\//.test(path) ? joinClamped(dirname(file), path) : joinClamped("", path));
    const matching = operands.filter(({ pattern }) => [key, `${key}.md`].some((target) => couldMean(target, pattern)));
    const dead = matching.length > 0 && index.check(link, file);
    if (!dead) continue;
    if (key.includes("/") || matching.some(({ pattern }) => !isWildcardOnly(pattern))) broken.push(dead);
    else if (matching.some(({ staysInVault }) => !staysInVault)) uncertain.push(dead);
  }
  return { index, broken, uncertain };
}

/** Whether a link's target, which may be the tail of a path, can have meant a file that an operand took. */
function couldMean(target: string, pattern: string): boolean {
  const names = pattern.split("/");
  return names.some((_, index) => {
    const tail = names.slice(index).join("/");
    // Without its folder, a wildcard for any depth would match every path.
    if (index > 0 && tail.includes(DEEP) && target.includes("/")) return false;
    return fits(tail, target) || ((index === 0 || isLiteral(tail)) && fits(`${tail}/${DEEP}${STAR}`, target));
  });
}

function isWildcardOnly(pattern: string): boolean {
  return /^[\uE000-\uE005]+(?:\.md|\.\uE000)?\uE005?$/.test(lastName(pattern));
}
