// In `for f in *.odt; do … > "${f%.odt}.md"; done`, the wildcard of `*.md` is not any note: it is each name of `*.odt`.
import type { FileEffect } from "../../../shell/command.ts";
import { isLiteral, isPattern, lastName, splitAtWildcards } from "../../../shell/words.ts";
import { joinPath, splitPath } from "../../../vault/vault_path.ts";
import type { GuardContext } from "../guard_context.ts";
import { locate } from "../locate.ts";
import type { Entry, VaultFiles } from "../vault_files.ts";

/** Makes the function from a match of `item` to what `made` then is. Undefined if the one is not made from the other. */
export function nameInLoop(item: string, made: string): ((match: string) => string) | undefined {
  const byPath = withSameWildcards(item, made);
  if (byPath) return byPath;

  const { folder, name } = splitPath(made);
  const byName = isLiteral(folder) ? withSameWildcards(lastName(item), name) : undefined;
  return byName && ((match) => joinPath(folder, byName(splitPath(match).name)));
}

function withSameWildcards(item: string, made: string): ((match: string) => string) | undefined {
  const from = splitAtWildcards(item);
  const to = splitAtWildcards(made);
  if (from.middle === "" || from.middle !== to.middle) return undefined;
  return (match) => to.start + match.slice(from.start.length, match.length - from.end.length) + to.end;
}

/** What is there already at the vault path or pattern that an effect writes. */
export function entriesWritten(
  pattern: string,
  { loopItem }: FileEffect,
  files: VaultFiles,
  context: GuardContext,
): Entry[] {
  const item = loopItem !== undefined && isPattern(pattern) ? locate(loopItem, context) : undefined;
  const nameFor = item && nameInLoop(item.path, pattern);
  if (!nameFor) return files.matching(pattern);

  const matches = item.zone === "vault" ? files.matching(item.path) : [];
  return matches.flatMap(({ path }) => files.at(nameFor(path)) ?? []);
}
