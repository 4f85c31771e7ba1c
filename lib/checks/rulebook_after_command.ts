// Without the ledger, only a command's line tells what it has touched.
import type { Reply } from "../protocol/reply.ts";
import type { ShellCall } from "../protocol/tool_call.ts";
import type { Vault } from "../vault/open_vault.ts";
import { mayDoHarm } from "./check_call.ts";
import { rulebookAfterTouches } from "./rulebook_after_change.ts";

/** `>` or `>>`, but not into another stream or into nothing. */
const REDIRECTION = />(?!>|&[\d-]|\s*(?:\/dev\/null|\$null|nul)\b)/i;
const WRITING_PROGRAM = /\b(?:cp|copy|xcopy|ln|touch|tee|truncate|sponge|dd|tar|curl|obsidian)\b/i;
const WRITING_CMDLET = /\b(?:(?:set|add|clear)-content|new-item|out-file|sc|ac|clc|ni|cpi)\b|::(?:write|append)/i;
/** A script in the line itself may write. */
const INTERPRETER = /\b(?:python[\d.]*|py|node|deno|bun|perl|ruby|php)\b/i;

/** Programs that mostly read, each with what makes it write. */
const WRITING_USES = [
  { program: /\b(?:sed|yq)\b/, argument: /\s(?:-[a-zA-Z]*i|--in)/ },
  { program: /\bgit\b/, argument: /\s(?:checkout|restore)\b/ },
];

/** Whether a line may write, move or delete a file. One that fails this test is not worth loading a parser for. */
export function mayChangeFiles(call: ShellCall): boolean {
  const { line } = call;
  if ([REDIRECTION, WRITING_PROGRAM, WRITING_CMDLET, INTERPRETER].some((pattern) => pattern.test(line))) return true;
  return WRITING_USES.some(({ program, argument }) => program.test(line) && argument.test(line)) || mayDoHarm(call);
}

/** Runs the checker if a command has touched the instruction layer. One that failed may have done part of its work. */
export async function rulebookAfterCommand(
  vault: Vault,
  call: ShellCall,
  cwd: string,
  checker: string | undefined,
): Promise<Reply> {
  if (!mayChangeFiles(call)) return {};
  const { readTouches } = await import("./read_touches.ts");
  return await rulebookAfterTouches(vault, readTouches(vault, call, cwd), checker);
}
