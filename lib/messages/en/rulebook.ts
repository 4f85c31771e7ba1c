import { counted } from "../plural.ts";

/** What the built-in checker finds, and what it could not check. */
export default {
  pendingReview: "status: pending-review — approval is pending",
  frontmatter: {
    broken: (line: number, cause: string) => `frontmatter is broken near line ${line}: ${cause}`,
    unclosed: "frontmatter has no closing ---",
    late: "frontmatter does not start in line 1",
    lacks: (fields: string[]) => `frontmatter lacks ${fields.join(", ")}`,
    dropsAgent: (fault: string) => `${fault} — the client drops this agent`,
    ignoresFields: (fault: string) => `${fault} — the client ignores all its fields`,
    skillLacksDescription: "frontmatter lacks description — the agent has only the first line to choose this skill by",
  },
  deadLink: (line: number, link: string) => `line ${line}: dead link ${link}`,
  deadLinkWithHint: (line: number, link: string, hint: string) =>
    `line ${line}: dead link ${link} — did you mean [[${hint}]]?`,
  deadImport: (line: number, path: string) => `line ${line}: @${path} — the imported file does not exist`,
  circularImport: (line: number, path: string, circle: string[]) =>
    `line ${line}: @${path} — circular import: ${circle.join(" → ")}`,
  orphan: "nothing loads or links to this file",
  duplicateName: (name: string, other: string) => `duplicate name "${name}", also in ${other} — rename one`,
  missingSkill: (name: string, folder: string) => `names the skill "${name}", which is missing in ${folder}/`,
  overBudget: (characters: number, budget: number) =>
    `${
      counted(characters, "character", "characters")
    }, over the budget of ${budget} — move details into rules or skills`,

  checkFailed: (check: string, reason: string) => `check ${check} could not run: ${reason}`,
  fileNotChecked: (path: string, reason: string) => `${path} was not checked: ${reason}`,
  leadsNowhere: "a symbolic link that leads nowhere",
  leadsOutside: "a symbolic link that leads out of the vault",
  linkNotChecked: (file: string, line: number, link: string, unreadable: string) =>
    `${file}, line ${line}: the link ${link} could not be checked, because ${unreadable} could not be read`,
  skillNotChecked: (file: string, name: string, unreadable: string) =>
    `${file}: the skill "${name}" could not be checked, because ${unreadable} could not be read`,
  orphanNotChecked: (file: string, unreadable: string) =>
    `${file}: whether anything loads or links to it could not be checked, because ${unreadable} could not be read`,

  totals: (findings: number, checks: number) =>
    `${counted(findings, "finding", "findings")} from ${counted(checks, "check", "checks")}.`,
  // Other programs look for this wording, so it has no singular.
  nothingFound: (checks: number) => `None of the ${checks} checks that ran found anything.`,
};
