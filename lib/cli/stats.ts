import { skillFoldersOf } from "../agents/mod.ts";
import type { Messages } from "../messages/mod.ts";
import { readStats, settlePrompts, type Stats, WORKFLOW } from "../packs/workflow/mod.ts";
import { installedAgents } from "../protocol/mod.ts";
import { openDatabase } from "../state/mod.ts";
import { exists } from "../system/mod.ts";
import { oneLine, table } from "../text/mod.ts";
import { checkoutStateOf, type ExitCode, show, type StateOptions } from "./command.ts";

/** Shows which skills were suggested and used, and which rules and gates fired. */
export async function stats(options: StateOptions): Promise<ExitCode> {
  const { vault, state } = await checkoutStateOf(options);
  if (!exists(`${state}/${WORKFLOW.file}`)) {
    show(options, readStats(undefined), () => vault.messages.workflow.stats.empty);
    return 0;
  }
  const db = openDatabase(state, WORKFLOW);
  try {
    await settlePrompts(db, vault, skillFoldersOf(installedAgents(vault)));
    const found = readStats(db);
    show(options, found, () => describeStats(found, vault.messages));
  } finally {
    db.close();
  }
  return 0;
}

function describeStats({ prompts, router, skills, fired }: Stats, messages: Messages): string {
  const say = messages.workflow.stats;
  return [
    say.summary(prompts, router.suggested, router.used, router.hits),
    ...tableAfterGap(say.skillColumns, skills.map((skill) => [skill.name, skill.suggested, skill.used, skill.hits])),
    ...tableAfterGap(say.firedColumns, fired.map(({ kind, name, count }) => [say.kinds[kind], name, count])),
  ].join("\n");
}

function tableAfterGap(columns: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  return ["", ...table([columns, ...rows.map((row) => row.map((cell) => oneLine(String(cell))))])];
}
