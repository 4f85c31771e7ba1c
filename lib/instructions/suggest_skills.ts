import type { Unreadable } from "../system/look.ts";
import type { Prompt } from "../text/prompt_kind.ts";
import type { Vault } from "../vault/open_vault.ts";
import { statOf } from "../vault/outgoing.ts";
import { SKILLS } from "./instruction_files.ts";
import type { Skill } from "./read_skills.ts";

/** The skills that the router names for a prompt. The stemmers load only if there is something to route. */
export async function suggestSkills(
  { root, config }: Vault,
  prompt: Prompt,
  unreadable: Unreadable[] = [],
): Promise<Skill[]> {
  if (!config.prompt.router || prompt.kind !== "request" || !statOf(`${root}/${SKILLS}`)) return [];
  const [{ readSkills }, { route }] = await Promise.all([import("./read_skills.ts"), import("./route.ts")]);
  return route(readSkills(root, unreadable), prompt.text);
}
