import { splitNote } from "../markdown/mod.ts";
import { LocalizedError } from "../messages/mod.ts";
import { basename, dirname, ifPresent, tryTo, type Unreadable } from "../system/mod.ts";
import { realVaultPath, type Vault, type VaultRoots } from "../vault/mod.ts";
import { isNestedSkill, isReservedSkillName, SKILLS } from "./instruction_files.ts";
import { listInstructions } from "./list_instructions.ts";
import { parseSkill, type Skill } from "./parse_skill.ts";

/** Enough for any frontmatter, and the start of the text. Skills run to many pages. */
const READ_BYTES = 9000;

const NAME_FIELD = /^name:[ \t]*["']?([^"'\s]+)/m;

const buffer = new Uint8Array(READ_BYTES);
const decoder = new TextDecoder();

/**
 * Reads the skills that an agent loads from its folders, sorted by name. A skill that cannot be read, or their folder,
 * is added to `unreadable`.
 */
export function readSkills(vault: Vault, folders: readonly string[], unreadable: Unreadable[]): Skill[] {
  const skills = folders.flatMap((folder) =>
    folder === SKILLS ? readClaudeSkills(vault, unreadable) : readNestedSkills(vault, folder, unreadable)
  );
  // One folder often links to another's skills.
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  return [...byName.values()].sort((a, b) => a.name < b.name ? -1 : 1);
}

function readNestedSkills(vault: Vault, folder: string, unreadable: Unreadable[]): Skill[] {
  const listing = listInstructions(vault, [folder]);
  unreadable.push(...listing.unreadable);
  return listing.notes.filter((path) => isNestedSkill(folder, path)).flatMap((path) => {
    const text = tryTo(() => readStart(`${vault.root}/${realVaultPath(vault, path)}`));
    if (text.kind === "unreadable") unreadable.push({ path, error: text.error });
    if (text.kind !== "found") return [];
    const name = NAME_FIELD.exec(splitNote(text.value).yaml ?? "")?.[1] ?? basename(dirname(path));
    // Without a description it is not loaded.
    return [parseSkill(name, text.value)].filter((skill) => skill.about.trim() !== "");
  });
}

function readClaudeSkills(vault: VaultRoots, unreadable: Unreadable[]): Skill[] {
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
    const text = tryTo(() => readStart(skillFileToOpen(vault, path, entry)));
    if (text.kind === "found") skills.push(parseSkill(entry.name, text.value));
    if (text.kind === "unreadable") unreadable.push({ path, error: text.error });
  }
  return skills;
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
