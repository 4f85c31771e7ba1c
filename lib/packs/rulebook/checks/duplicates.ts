import { skillNameOf } from "../../../instructions/instruction_files.ts";
import { textOf } from "../../../markdown/client_frontmatter.ts";
import type { CheckResult, Problem } from "../check.ts";
import type { Instructions } from "../read_instructions.ts";

/** Finds two agents, or two skills, with one name. The finding is in the later of the two files. */
export function checkDuplicates({ vault, files }: Instructions): CheckResult {
  const firstFiles = { agent: new Map<string, string>(), skill: new Map<string, string>() };
  const problems: Problem[] = [];
  for (const { role, path, fields } of files) {
    if (role !== "agent" && role !== "skill") continue;
    const name = textOf(fields, "name") || skillNameOf(path);
    if (!name) continue;

    const first = firstFiles[role].get(name);
    if (first === undefined) {
      firstFiles[role].set(name, path);
      continue;
    }
    // The client calls a skill by its folder, so both load. Of two agents, only one does.
    const severity = role === "skill" ? "minor" : "major";
    problems.push({ severity, file: path, subject: name, message: vault.messages.rulebook.duplicateName(name, first) });
  }
  return { problems };
}
