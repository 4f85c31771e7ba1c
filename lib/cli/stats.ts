import { skillFoldersOf } from "../agents/adapters.ts";
import type { Messages } from "../messages/en.ts";
import { WORKFLOW } from "../packs/workflow/session.ts";
import { readStats, settlePrompts, type Stats } from "../packs/workflow/stats.ts";
import { installedAgents } from "../protocol/install_record.ts";
import { openDatabase } from "../state/database.ts";
import { exists } from "../system/look.ts";
import { oneLine } from "../text/one_line.ts";
import { table } from "../text/table.ts";
import { type ExitCode, show } from "./command.ts";
import { checkoutStateOf, type StateOptions } from "./state_of.ts";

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
