import { tryTo, type Unreadable } from "../system/mod.ts";
import type { Prompt } from "../text/mod.ts";
import type { Vault } from "../vault/mod.ts";
import type { Skill } from "./parse_skill.ts";

/** The skills that the router names for a prompt. What could not be read is added to `unreadable`. */
export async function suggestSkills(
  vault: Vault,
  prompt: Prompt,
  skillFolders: readonly string[],
  unreadable: Unreadable[],
): Promise<Skill[]> {
  if (!vault.config.prompt.router || prompt.kind !== "request") return [];
  const folders = skillFolders.filter((folder) =>
    tryTo(() => Deno.statSync(`${vault.root}/${folder}`)).kind !== "absent"
  );
  if (folders.length === 0) return [];

  // Load the router, with its stemmers, only if there is something to route.
  const [{ readSkills }, { route }] = await Promise.all([import("./read_skills.ts"), import("./route.ts")]);
  return route(readSkills(vault, folders, unreadable), prompt.text);
}
