// Without the ledger, nothing is known of the vault before a command. So its operands have to tell.
import { joinReplies, type Reply } from "../protocol/reply.ts";
import type { ShellCall } from "../protocol/tool_call.ts";
import { isLiteral, literalPath } from "../shell/words.ts";
import { arrivalOf } from "../vault/arrival_of.ts";
import { isFolder } from "../vault/find_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { walk } from "../vault/walk.ts";
import type { ChangedFile } from "./changed_file.ts";
import { checkFiles } from "./check_files.ts";
import { guessLinkDamage } from "./guess_link_damage.ts";
import { type Operand, readOperands } from "./read_operands.ts";
import { reportLinkDamage } from "./report_link_damage.ts";

/** Checks a plain move as if the ledger had seen it. Of anything else, it names the dead links that fit. */
export function checkCommand(vault: Vault, call: ShellCall, end: { cwd: string; failed: boolean }): Reply {
  const { operands, mendsLinks } = readOperands(vault, call, end.cwd);
  // After a failure, a source that is missing may never have been there.
  const isPlain = !end.failed && !mendsLinks;

  let moves: ChangedFile[] = [];
  const others: Operand[] = [];
  for (const operand of operands) {
    const moved = isPlain ? filesMovedBy(vault, operand) : undefined;
    if (moved) moves = moves.concat(moved);
    else others.push(operand);
  }

  const guesses = others.length > 0 && vault.config.links.after_edit !== "off";
  return joinReplies([
    checkFiles(vault, moves, end),
    guesses ? reportLinkDamage(vault, guessLinkDamage(vault, others)) : {},
  ]);
}

/** The files that an operand has moved, if the disk leaves no doubt of them. */
function filesMovedBy(vault: Vault, { path, to }: Operand): ChangedFile[] | undefined {
  if (to === undefined || !isLiteral(path) || !isLiteral(to)) return undefined;
  const from = literalPath(path);
  const arrival = arrivalOf(vault.root, from, literalPath(to));
  if (arrival === undefined) return undefined;

  const files = isFolder(vault.root, arrival) ? walk(vault.root, arrival).files : [arrival];
  return files.map((file) => ({
    kind: "moved",
    path: file,
    from: from + file.slice(arrival.length),
    textBefore: (textNow) => textNow,
  }));
}
