// Which checks a call goes through, and which of them an exception can lift. Whatever fails here becomes a concern.
import type { EditCall, ShellCall } from "../../protocol/tool_call.ts";
import type { Command, FileEffect } from "../../shell/command.ts";
import { editEffects } from "../../shell/file_effects.ts";
import { onlyReads } from "../../shell/only_reads.ts";
import { hasWildcardName } from "../../shell/words.ts";
import { resolvePath } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { COMMAND_POLICIES } from "./command_policies.ts";
import { attempt, type Concern } from "./concern.ts";
import { type Exceptions, exceptionsFor, unlessExcused } from "./exceptions.ts";
import { gitRisks } from "./git_risks.ts";
import { environmentOf, type GuardContext } from "./guard_context.ts";
import { judgeEffect } from "./judge_effect.ts";
import { gitProgramSetting, ownCommand } from "./own_commands.ts";
import { type CheckoutPart, splitByCheckout } from "./split_by_checkout.ts";

/** What the guard makes of a command line. */
interface Judgement {
  commands: Command[];
  concerns: Concern[];
}

/** Judges a command line without running it. */
export async function judgeLine(
  call: Pick<ShellCall, "name" | "dialect" | "line">,
  context: GuardContext,
): Promise<Judgement> {
  const exceptions = exceptionsFor(call.name, context.vault);
  let commands: Command[] = [];
  let concerns: Concern[] = [];
  try {
    const { readLine } = await import("../../shell/read_line.ts");
    commands = readLine(call.dialect, call.line, context.cwd, environmentOf(context)).commands;
    concerns = commands.flatMap((command) => judgeCommand(command, context, exceptions));
    for (const part of splitByCheckout(commands, context)) {
      concerns = (await judgeEffects(part, exceptions)).concat(concerns);
    }
  } catch (error) {
    concerns.push({ kind: "notChecked", error });
  }

  concerns.push(...exceptions.failures);
  if (context.vault.lostSections.has("guard") && !onlyReads(call.dialect, call.line, commands)) {
    concerns.push(policiesLost(context.vault));
  }
  return { commands, concerns };
}

/** Judges a tool's edit of files. */
export async function judgeEdit(call: EditCall, context: GuardContext): Promise<Concern[]> {
  const { vault } = context;
  const exceptions = exceptionsFor(call.name, vault);
  const effects = call.files.flatMap(({ path, movedFrom, ...file }) =>
    editEffects({
      ...file,
      path: resolvePath(vault.root, path),
      movedFrom: movedFrom && resolvePath(vault.root, movedFrom),
    })
  );
  // The rules on deleting and overwriting take commands, so the edit goes as one that has only its effects.
  const asCommand: Command = { name: "", args: [], cwd: "", followsUncheckedCd: false, reads: [], effects };

  const concerns: Concern[] = [];
  for (const part of splitByCheckout([asCommand], context)) concerns.push(...await judgeEffects(part, exceptions));
  concerns.push(...exceptions.failures);
  if (vault.lostSections.has("guard")) concerns.push(policiesLost(vault));
  return concerns;
}

/** The checks that few lines need are loaded only for those. */
async function judgeEffects({ commands, context }: CheckoutPart, exceptions: Exceptions): Promise<Concern[]> {
  const effects = commands.flatMap((command) => command.effects);
  if (effects.length === 0) return [];

  const ofSinglePaths = commands.flatMap((command) =>
    command.effects.flatMap((effect) => judgeEffect(effect, context, (path) => exceptions.excuse(command, path)))
  );
  if (effects.every((effect) => effect.action === "write" && !mayOverwrite(effect))) return ofSinglePaths;

  const { deletions } = await import("./deletions.ts");
  const concerns = deletions(commands, context, exceptions).concat(ofSinglePaths);
  if (!effects.some(mayOverwrite)) return concerns;

  const { overwrites } = await import("./overwriting/overwrites.ts");
  return concerns.concat(overwrites(commands, context, exceptions));
}

function mayOverwrite({ action, path, transfer, emptied, meantAsNew }: FileEffect): boolean {
  return transfer?.overwrites || meantAsNew || emptied !== undefined || (action === "replace" && hasWildcardName(path));
}

function judgeCommand(command: Command, context: GuardContext, exceptions: Exceptions): Concern[] {
  const isExcused = (): boolean => exceptions.excuse(command);
  return [
    ...unlessExcused(() => gitRisks(command, context), isExcused),
    ...attempt(() => [...ownCommand(command), ...gitProgramSetting(command, context)]),
    ...COMMAND_POLICIES.flatMap((policy) => unlessExcused(() => policy(command, context), isExcused)),
  ];
}

function policiesLost(vault: Vault): Concern {
  return { kind: "policiesLost", problems: vault.configProblems };
}
