import { COMMANDS, skillNameOf, SKILLS } from "../../../instructions/instruction_files.ts";
import { fieldOf, textOf } from "../../../markdown/client_frontmatter.ts";
import { basename, pathKey, within } from "../../../system/paths.ts";
import { isNote } from "../../../vault/vault_path.ts";
import type { CheckResult, Problem } from "../check.ts";
import type { Instruction } from "../instruction.ts";
import type { Instructions } from "../read_instructions.ts";

/** Between the names in `skills`, which may be a list in a text that YAML did not take for one. */
const SEPARATORS = /[\s,[\]"']+/;

/** Finds agents that name a skill which the vault does not have. That is minor: the skill may be the client's own. */
export function checkAgentSkills(instructions: Instructions): CheckResult {
  const { vault, files, outside, unreadable } = instructions;
  if (outside.includes(SKILLS)) return { problems: [] };

  const say = vault.messages.rulebook;
  const known = knownSkills(instructions);
  const unread = unreadable.find(({ path }) => mayHideSkill(path));
  const problems: Problem[] = [];
  const warnings: string[] = [];
  for (const agent of files.filter((file) => file.role === "agent")) {
    for (const name of skillsNamedBy(agent)) {
      if (known.has(pathKey(name))) continue;
      if (unread) {
        warnings.push(say.skillNotChecked(agent.path, name, unread.path));
      } else {
        problems.push({ severity: "minor", file: agent.path, subject: name, message: say.missingSkill(name, SKILLS) });
      }
    }
  }
  return { problems, warnings };
}

/** The keys of all names that a skill answers to. The client takes a command for a skill, too. */
function knownSkills({ files, outside, unreadable }: Instructions): Set<string> {
  const names: string[] = [];
  for (const { role, path, fields } of files) {
    if (role === "skill") names.push(skillNameOf(path) ?? "", textOf(fields, "name"));
    if (role === "command") names.push(basename(path, ".md"));
  }
  for (const path of outside) names.push(skillNameOf(path) ?? basename(path));
  for (const { path } of unreadable) {
    names.push(within([COMMANDS])(path) ? basename(path, ".md") : skillNameOf(path) ?? "");
  }
  return new Set(names.map(pathKey));
}

/** Whether a part that could not be read may hold a skill of any name. A skill's frontmatter can give it a second. */
function mayHideSkill(path: string): boolean {
  if (within([COMMANDS])(path)) return !isNote(path);
  const isSkillFolder = skillNameOf(`${path}/SKILL.md`) !== undefined;
  return pathKey(path) === SKILLS || isSkillFolder || skillNameOf(path) !== undefined;
}

/** A plugin's skills (`plugin:skill`) cannot be checked, and are left out. */
function skillsNamedBy(agent: Instruction): string[] {
  const entries = [fieldOf(agent.fields, "skills")].flat().filter((entry) => typeof entry === "string");
  const names = entries.flatMap((entry) => entry.split(SEPARATORS));
  return names.filter((name) => name !== "" && !name.includes(":"));
}
