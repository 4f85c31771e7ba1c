import { WORKFLOW } from "../packs/workflow/session.ts";
import { readStats, settlePrompts, type Stats } from "../packs/workflow/stats.ts";
import { openDatabase } from "../state/database.ts";
import { oneLine } from "../text/one_line.ts";
import { table } from "../text/table.ts";
import { statOf } from "../vault/outgoing.ts";
import { type ExitCode, show } from "./command.ts";
import { stateOf, type StateOptions } from "./state_of.ts";

/** Shows which skills were suggested and used, and which rules and gates fired. */
export async function stats(options: StateOptions): Promise<ExitCode> {
  const { vault, state } = await stateOf(options);
  const db = statOf(`${state}/${WORKFLOW.file}`) && openDatabase(state, WORKFLOW);
  try {
    if (db) await settlePrompts(db, vault);
    const found = readStats(db);
    show(
      options,
      found,
      () => db ? describe(found) : "Nothing has been counted yet. The workflow pack does the counting.",
    );
  } finally {
    db?.close();
  }
  return 0;
}

function describe({ prompts, router, skills, fired }: Stats): string {
  const rows = (heads: string[], cells: unknown[][]) =>
    cells.length > 0 ? ["", ...table([heads, ...cells.map((row) => row.map((cell) => oneLine(String(cell))))])] : [];
  return [
    `${prompts} prompt(s). The router suggested a skill for ${router.suggested}; ` +
    `the agent used one for ${router.used}, a suggested one for ${router.hits}.`,
    ...rows(
      ["Skill", "Suggested", "Used", "Both"],
      skills.map(({ name, suggested, used, hits }) => [name, suggested, used, hits]),
    ),
    ...rows(["Fired", "Name", "Times"], fired.map(({ kind, name, count }) => [kind, name, count])),
  ].join("\n");
}
