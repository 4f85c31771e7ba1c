import type { Skill } from "../../instructions/parse_skill.ts";
import { suggestSkills } from "../../instructions/suggest_skills.ts";
import type { Messages } from "../../messages/en.ts";
import type { Reply } from "../../protocol/reply.ts";
import { type Unreadable, withReasons } from "../../system/look.ts";
import { bullets, type Section } from "../../text/fit_context.ts";
import type { Prompt } from "../../text/prompt_kind.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { hintsFor } from "./hints.ts";
import { standingRules } from "./standing_rules.ts";

/**
 * The standing rules on every turn and, for a request in words, the skills and hints that fit it. A part that fails is
 * named to the user, and the others still come.
 */
export async function promptContext(vault: Vault, prompt: Prompt, skillFolders: readonly string[]): Promise<Reply> {
  const { messages } = vault;
  const unreadable: Unreadable[] = [];
  const rules = standingRules(vault, unreadable);
  const skills = await suggestSkills(vault, prompt, skillFolders, unreadable);

  const standing: Section[] = rules.length > 0 ? [{ head: messages.prompt.standingRules, lines: bullets(rules) }] : [];
  const context: Section[] = skills.length > 0 ? [{ head: describeSkills(skills, messages) }] : [];
  const notices = withReasons(unreadable, messages).map(({ path, reason }) => messages.prompt.notRead(path, reason));

  if (prompt.kind === "request") {
    const found = hintsFor(vault, prompt.text);
    context.push(...found.hints.map((hint) => ({ head: hint })));
    notices.push(...found.notices);
  }
  return { standing, context, notices };
}

function describeSkills(skills: Skill[], messages: Messages): string {
  const names = skills.map(({ name, userOnly }) => userOnly ? messages.prompt.userOnlySkill(name) : name);
  return messages.prompt.fittingSkills(names);
}
