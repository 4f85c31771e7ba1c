import { suggestSkills } from "../../instructions/suggest_skills.ts";
import type { Reply } from "../../protocol/reply.ts";
import { type Unreadable, withReasons } from "../../system/look.ts";
import { bullets, type Section } from "../../text/fit_context.ts";
import type { Prompt } from "../../text/prompt_kind.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { hintsFor } from "./hints.ts";
import { standingRules } from "./standing_rules.ts";

/** The standing rules on every turn and, for a request in words, the skills and hints that fit it. */
export async function promptContext(vault: Vault, prompt: Prompt): Promise<Reply> {
  const { say } = vault;
  const unreadable: Unreadable[] = [];
  const context: Section[] = [];
  const rules = standingRules(vault, unreadable);
  const standing = rules.length > 0
    ? [{ head: say("Standing rules:", "Ständige Regeln:"), lines: bullets(rules) }]
    : [];
  const skills = (await suggestSkills(vault, prompt, unreadable))
    .map(({ name, userOnly }) =>
      userOnly ? `${name} (${say("only the user can start it", "nur der Nutzer kann ihn starten")})` : name
    );
  if (skills.length > 0) {
    context.push({
      head: `${say("Skills that may fit this prompt", "Skills, die zu dieser Anfrage passen könnten")}: ${
        skills.join(", ")
      }`,
    });
  }
  if (prompt.kind === "request") context.push(...hintsFor(vault, prompt.text).map((head) => ({ head })));
  return {
    standing,
    context,
    notices: withReasons(unreadable, vault.messages).map(({ path, reason }) =>
      `${path} ${say("was not read", "wurde nicht gelesen")}: ${reason}`
    ),
  };
}
