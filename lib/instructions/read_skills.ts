import { LocalizedError } from "../messages/localized_error.ts";
import { ifPresent, look, type Unreadable } from "../system/look.ts";
import { realVaultPath } from "../vault/real_vault_path.ts";
import type { VaultRoots } from "../vault/vault_path.ts";
import { isReservedSkillName, SKILLS } from "./instruction_files.ts";
import { parseSkill, type Skill } from "./parse_skill.ts";

/** Enough for any frontmatter, and the start of the text. Skills run to many pages. */
const READ_BYTES = 9000;

const buffer = new Uint8Array(READ_BYTES);
const decoder = new TextDecoder();

/**
 * Reads the skills that the client loads, sorted by name. A skill that cannot be read, or their folder, is added to
 * `unreadable`.
 */
export function readSkills(vault: VaultRoots, unreadable: Unreadable[]): Skill[] {
  let folder: string | undefined;
  let entries: Deno.DirEntry[];
  try {
    folder = ifPresent(() => realVaultPath(vault, SKILLS));
    if (folder === undefined) return [];
    entries = [...Deno.readDirSync(`${vault.root}/${folder}`)];
  } catch (error) {
    unreadable.push({ path: SKILLS, error });
    return [];
  }

  const skills: Skill[] = [];
  for (const entry of entries) {
    if (entry.isFile || isReservedSkillName(entry.name)) continue;
    const path = `${folder}/${entry.name}/SKILL.md`;
    const text = look(() => readStart(skillFileToOpen(vault, path, entry)));
    if (text.kind === "found") skills.push(parseSkill(entry.name, text.value));
    if (text.kind === "unreadable") unreadable.push({ path, error: text.error });
  }
  return skills.sort((a, b) => a.name < b.name ? -1 : 1);
}

/** The skills' folder is real, so only a skill's own folder or its file can be a link. Few are, which saves time. */
function skillFileToOpen(vault: VaultRoots, path: string, skillFolder: Deno.DirEntry): string {
  const isLinked = skillFolder.isSymlink || Deno.lstatSync(`${vault.root}/${path}`).isSymlink;
  return `${vault.root}/${isLinked ? realVaultPath(vault, path) : path}`;
}

function readStart(path: string): string {
  const file = Deno.openSync(path);
  try {
    const text = decoder.decode(buffer.subarray(0, file.readSync(buffer) ?? 0));
    if (text.includes("\0")) throw new LocalizedError((messages) => messages.files.notUtf8);
    return text;
  } finally {
    file.close();
  }
}
