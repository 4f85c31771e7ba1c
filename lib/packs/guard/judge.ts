import { matchesWhen } from "../../config/matches_when.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import type { Command, Dialect, FileEffect } from "../../shell/command.ts";
import { spell } from "../../shell/words.ts";
import { resolvePath } from "../../system/paths.ts";
import { gitRisks } from "./git_risks.ts";
import { locate } from "./locate.ts";
import { ownCommand, ownFiles } from "./own_files.ts";
import { commandPolicies, pathPolicies } from "./policies.ts";
import { type Concern, environmentOf, type Surroundings } from "./surroundings.ts";

/** What the guard makes of a command line. */
export interface Judgement {
  commands: Command[];
  concerns: Concern[];
}

/** Judges a command line without running it. One that cannot be read is asked about. */
export async function judgeLine(
  tool: string,
  dialect: Dialect,
  line: string,
  around: Surroundings,
): Promise<Judgement> {
  const { readLine } = await import("../../shell/read_line.ts");
  let commands: Command[];
  try {
    commands = readLine(dialect, line, around.cwd, environmentOf(around)).commands;
  } catch (error) {
    const reason = `${around.vault.say("could not be checked", "konnte nicht geprüft werden")}: ${reasonOf(error)}`;
    return { commands: [], concerns: [{ level: "ask", reason }] };
  }
  // An exception is held against each simple command, so that it cannot excuse the rest of the line.
  const excused = ({ name, args }: Command, path?: string) =>
    isExcused(around, tool, path, spell([name, ...args].join(" ")));
  const concerns = commands.flatMap((command) =>
    [
      ...[gitRisks, ownCommand, commandPolicies].flatMap((check) => check(command, around)),
      ...command.effects.flatMap((effect) => judgeEffect(effect, around)),
    ].filter(({ firm, path }) => firm || !excused(command, path))
  );
  if (commands.some(({ effects }) => effects.length > 0)) {
    concerns.unshift(...(await import("./deletions.ts")).deletions(commands, around, excused));
  }
  return { commands, concerns };
}

/** Judges a tool's edit of a file. */
export function judgeEdit(tool: string, file: string, around: Surroundings): Concern[] {
  return judgeEffect({ action: "write", path: resolvePath(around.vault.root, file) }, around)
    .filter(({ firm, path }) => firm || !isExcused(around, tool, path));
}

function judgeEffect(effect: FileEffect, around: Surroundings): Concern[] {
  const place = locate(effect.path, around);
  return [ownFiles, pathPolicies].flatMap((check) => check(effect, place, around));
}

function isExcused({ vault }: Surroundings, tool: string, path?: string, text?: string): boolean {
  return vault.config.guard.exceptions.some((when) => matchesWhen(when, { tool, path: path && spell(path), text }));
}
