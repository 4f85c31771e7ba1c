import type { CheckResult, Problem } from "../check.ts";
import type { Instructions } from "../read_instructions.ts";

/** Finds root instructions so long that they weigh on every turn. */
export function checkSize({ vault, files }: Instructions): CheckResult {
  const budget = vault.config.rulebook.max_root_characters;
  const problems: Problem[] = [];
  for (const { role, path, note } of files) {
    if (role !== "root" || note.text.length <= budget) continue;
    const message = vault.messages.rulebook.overBudget(note.text.length, budget);
    problems.push({ severity: "minor", file: path, message });
  }
  return { problems };
}
