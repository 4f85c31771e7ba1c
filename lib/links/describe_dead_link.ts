import type { Vault } from "../vault/open_vault.ts";
import type { DeadLink } from "./link_index.ts";

/** One line about a dead link: `path:line -> [[target]]`, what is missing, and the hint. */
export function describeDeadLink(dead: DeadLink, hint: string | undefined, { say }: Vault): string {
  const missing = {
    file: "",
    heading: say("no such heading", "Überschrift fehlt"),
    block: say("no such block", "Block fehlt"),
  };
  const remarks = [missing[dead.kind], hint && say(`did you mean [[${hint}]]?`, `meintest du [[${hint}]]?`)];
  const remark = remarks.filter(Boolean).join("; ");
  return `${dead.file}:${dead.line} -> [[${dead.target}]]${remark && ` (${remark})`}`;
}
