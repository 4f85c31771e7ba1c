import type { Vault } from "../vault/open_vault.ts";
import type { DeadLink } from "./link_index.ts";

/** One line about a dead link: `path:line -> [[target]]`, what is missing, and the hint. */
export function describeDeadLink(dead: DeadLink, hint: string | undefined, vault: Vault): string {
  const say = vault.messages.links;
  const remarks: string[] = [];
  if (dead.kind !== "file") remarks.push(say.missing[dead.kind]);
  if (hint) remarks.push(say.didYouMean(hint));

  const link = `${dead.file}:${dead.line} -> [[${dead.target}]]`;
  return remarks.length > 0 ? `${link} (${remarks.join("; ")})` : link;
}
