import { projectVariables } from "../agents/adapters.ts";
import type { ShellCall } from "../protocol/tool_call.ts";
import type { Command } from "../shell/command.ts";
import { onlyReads } from "../shell/only_reads.ts";
import { readLine } from "../shell/read_line.ts";
import { operandInVault } from "../shell/resolve_operand.ts";
import { isLiteral, literalPath } from "../shell/words.ts";
import { resolvePath } from "../system/paths.ts";
import type { Vault } from "../vault/open_vault.ts";
import type { Reach } from "./reach.ts";

/** What a command line may write. Undefined if it is known to only read. */
export function shellReach(vault: Vault, call: ShellCall, cwd: string): Reach | undefined {
  const start = resolvePath(vault.root, cwd || ".");
  let commands: Command[];
  try {
    commands = readLine(call.dialect, call.line, start, projectVariables(vault.root)).commands;
  } catch {
    // The scan does not depend on reading the line.
    return { isEdit: false, named: [] };
  }
  if (onlyReads(call.dialect, call.line, commands)) return undefined;

  const operands = commands.flatMap((command) => command.effects).map((effect) => effect.path).filter(isLiteral);
  const named = operands.flatMap((operand) => operandInVault(vault, start, literalPath(operand)) || []);
  return { isEdit: false, named: [...new Set(named)] };
}
