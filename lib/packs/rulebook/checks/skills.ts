// The checks of Claude Code's skills: skills that it does not load, and subagents that name a missing skill.
import { COMMANDS, isAbsent, isReservedSkillName, skillNameOf, SKILLS } from "../../../instructions/mod.ts";
import { fieldOf, textOf } from "../../../markdown/mod.ts";
import { basename, dirname, pathKey, within } from "../../../system/mod.ts";
import { isNote, linkName, type Vault } from "../../../vault/mod.ts";
import { type CheckResult, hasName, type Instruction, type Instructions, type Problem } from "../read_instructions.ts";

/** A file below `.claude/skills`. */
interface SkillFile {
  path: string;
  /** The folders between `.claude/skills` and the file. */
  folders: string[];
  name: string;
}

const MAIN_FILE = "SKILL.md";
/** As in `SKILLS.md`, `skill.markdown`, and `SKILL.md.txt` from an editor that hides extensions. */
const NEARLY_MAIN_FILE = /^skills?(?:\.(?:md|markdown|mdx|txt))*$/i;
/** Files that people keep beside skills for human readers. */
const FOR_PEOPLE = /^(?:readme|index|skills|license|changelog|contributing|template|todo|claude|agents)\./i;
/** Folders in which a skill may keep samples of other skills. */
const SAMPLE_FOLDER = /^(?:assets|examples?|fixtures|references?|resources|templates?|tests?)$/i;

/** Finds skills that the client does not load, because they are not exactly `.claude/skills/NAME/SKILL.md`. */
export function checkSkills(instructions: Instructions): CheckResult {
  const { vault, files, otherFiles } = instructions;
  const paths = [...files.map((file) => file.path), ...otherFiles];
  const skillFiles = paths.filter(within([SKILLS])).map(splitSkillPath);
  const skillFolders = skillFiles.filter(isMainFile).map((file) => dirname(file.path));
  const belongsToSkill = within(skillFolders.filter((folder) => pathKey(folder) !== SKILLS));

  const problems: Problem[] = [];
  for (const file of skillFiles) {
    const isMeantAsSkill = isMainFile(file)
      ? !isSample(file, instructions)
      : !belongsToSkill(file.path) && looksLikeSkill(file, instructions);
    if (!isMeantAsSkill || isDraft(file) || isInPlugin(vault, file)) continue;

    const message = whyNotLoaded(vault, file);
    if (message) problems.push({ severity: "major", file: file.path, message });
  }
  return { problems };
}

function splitSkillPath(path: string): SkillFile {
  return { path, folders: path.split("/").slice(SKILLS.split("/").length, -1), name: basename(path) };
}

function isMainFile({ name }: SkillFile): boolean {
  return pathKey(name) === pathKey(MAIN_FILE);
}

/** A leading underscore marks a draft or a shared part. */
function isDraft({ folders, name }: SkillFile): boolean {
  return [...folders, name].some((part) => part.startsWith("_"));
}

/**
 * Whether a SKILL.md inside another skill is only that skill's material: it is in a sample folder, or the skill names
 * it.
 */
function isSample({ path, folders }: SkillFile, { files }: Instructions): boolean {
  const [outer, ...inner] = folders;
  const owner = inner.length > 0 ? files.find((file) => skillNameOf(file.path) === outer) : undefined;
  if (!owner) return false;
  const pathInSkill = [...inner, basename(path)].join("/");
  return inner.some((folder) => SAMPLE_FOLDER.test(folder)) || owner.note.text.includes(pathInSkill);
}

/** Whether a file is meant as a skill, although it is not called SKILL.md and is in no skill's folder. */
function looksLikeSkill(file: SkillFile, { files }: Instructions): boolean {
  const { path, folders, name } = file;
  const isFlat = folders.length === 0;
  if (isFlat && FOR_PEOPLE.test(name)) return false;
  if (NEARLY_MAIN_FILE.test(name)) return true;

  const fields = files.find((other) => other.path === path)?.fields;
  if (!fields) return false;
  const isDescribed = textOf(fields, "description") !== "";
  const hasOwnName = textOf(fields, "name") !== "";
  if (isDescribed && hasOwnName) return true;
  // Without either field, nothing tells a skill from a note.
  if (!isDescribed && !hasOwnName) return false;

  // If another instruction names the file, the agent finds it that way, and it need not be a skill.
  const isNamed = files.some((other) => other.path !== path && hasName(other.note.text, name));
  if (isNamed || FOR_PEOPLE.test(name)) return false;
  return isFlat || isDescribed || pathKey(linkName(name)) === pathKey(folders.at(-1) ?? "");
}

/** A folder with a plugin's manifest is loaded as a plugin, with skills of its own. */
function isInPlugin({ root }: Vault, { path, folders }: SkillFile): boolean {
  const outerFolder = path.split("/").slice(0, SKILLS.split("/").length + 1).join("/");
  return folders.length > 1 && !isAbsent(root, `${outerFolder}/.claude-plugin/plugin.json`);
}

function whyNotLoaded({ root, messages }: Vault, file: SkillFile): string | undefined {
  const say = messages.rulebook.skill;
  const skill = skillNameFor(file);
  const wanted = `${SKILLS}/${skill}/${MAIN_FILE}`;
  if (isReservedSkillName(skill)) return say.reserved(skill);

  const hasNamesake = !isAbsent(root, wanted);
  if (pathKey(wanted) === pathKey(file.path)) return hasNamesake ? undefined : say.wrongCase(wanted);
  return hasNamesake ? say.misplacedNamesake(wanted) : say.misplaced(wanted);
}

function skillNameFor({ folders, name }: SkillFile): string {
  const isNamedByFolder = NEARLY_MAIN_FILE.test(name) || FOR_PEOPLE.test(name);
  return isNamedByFolder ? folders.at(-1) ?? "NAME" : linkName(name);
}

/**
 * What separates the names in a subagent's `skills` field. Includes brackets and quotes, for a list that YAML read as a
 * string.
 */
const SEPARATORS = /[\s,[\]"']+/;

/**
 * Finds subagents that name a skill which the vault does not have. That is minor: the skill may be built into the
 * client.
 */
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

/** The `pathKey` of every name by which a skill can be called. The client accepts a command as a skill, too. */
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

/**
 * Whether an unreadable path may hide a skill of any name. Even one SKILL.md may, since its frontmatter can give a
 * second name.
 */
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
