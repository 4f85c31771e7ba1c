// Where the files lie that instruct an agent.
import { cleanFolder, pathKey, within } from "../system/mod.ts";
import type { Vault } from "../vault/mod.ts";

/** The instructions that an agent loads into every session. */
export const ROOT_INSTRUCTIONS = [
  "CLAUDE.md",
  "CLAUDE.local.md",
  ".claude/CLAUDE.md",
  "AGENTS.md",
  "AGENTS.override.md",
];
export const AGENTS_FOLDER = ".claude/agents";
export const SKILLS = ".claude/skills";
export const COMMANDS = ".claude/commands";
export const AUTO_LOADED_RULES = ".claude/rules";

/** Codex and Pi find a skill at any depth of their folders, and call it by the name in its frontmatter. */
export const CODEX_SKILLS = [".agents/skills", ".codex/skills"];
export const PI_SKILLS = [".agents/skills", ".pi/skills"];
export const OTHER_AGENTS_SKILLS = [...new Set([...CODEX_SKILLS, ...PI_SKILLS])];
/** Codex reads the first of these that has text. */
export const CODEX_INSTRUCTIONS = ["AGENTS.override.md", "AGENTS.md"];

const SKILL_FILE = /^\.claude\/skills\/([^/]+)\/SKILL\.md$/i;

/** What a file is to Claude Code. A "reference" lies beside a skill, which may point the agent to it. */
export type Role = "root" | "rule" | "agent" | "skill" | "command" | "reference" | "other";

/** The folders that hold instructions. */
export function instructionFolders(vault: Vault): string[] {
  return [...vault.config.rulebook.folders.map(cleanFolder), AGENTS_FOLDER, SKILLS, COMMANDS, ...OTHER_AGENTS_SKILLS];
}

/** The root instructions and the folders of rules: the layer without what is read on demand. */
export function rootFilesAndRuleFolders(vault: Vault): string[] {
  return [...ROOT_INSTRUCTIONS, ...vault.config.rulebook.folders.map(cleanFolder)];
}

/** All files and folders of the rulebook. */
export function instructionPlaces(vault: Vault): string[] {
  return [...ROOT_INSTRUCTIONS, ...instructionFolders(vault)];
}

/** Whether a vault path belongs to the rulebook. */
export function isInstruction(vault: Vault, path: string): boolean {
  const isRootFile = ROOT_INSTRUCTIONS.some((name) => pathKey(name) === pathKey(path));
  return isRootFile || within(instructionFolders(vault))(path);
}

/** What the file at a vault path is to the client. */
export function roleOf(vault: Vault, path: string): Role {
  if (within(ROOT_INSTRUCTIONS)(path)) return "root";
  if (within([AGENTS_FOLDER])(path)) return "agent";
  if (skillNameOf(path)) return "skill";
  if (within([COMMANDS])(path)) return "command";
  if (within(vault.config.rulebook.folders.map(cleanFolder))(path)) return "rule";
  return within([SKILLS, ...OTHER_AGENTS_SKILLS])(path) ? "reference" : "other";
}

/** Whether a file's text reaches the agent only when it is called. */
export function isReadOnDemand(role: Role): boolean {
  return role === "agent" || role === "skill" || role === "command";
}

/** Whether a path is the root instruction that other agents read. */
export function isAgentsFile(path: string): boolean {
  return pathKey(path) === pathKey("AGENTS.md");
}

/** Whether Claude Code ever loads a root instruction. */
export function isKnownToClaude(path: string): boolean {
  return pathKey(path) !== pathKey("AGENTS.override.md");
}

/** The client keeps this folder for the skills of an account, and loads no project's skill from it. */
export function isReservedSkillName(name: string): boolean {
  return pathKey(name) === "synced";
}

/** Whether the client loads a rule file by itself. */
export function isAutoLoaded(path: string): boolean {
  return within([AUTO_LOADED_RULES])(path);
}

/** The name by which a file's skill is called, if it is a skill's main file. */
export function skillNameOf(path: string): string | undefined {
  return SKILL_FILE.exec(path)?.[1];
}

/** Whether a file below one of the other agents' folders is a skill's main file. */
export function isNestedSkill(folder: string, path: string): boolean {
  return path.endsWith("/SKILL.md") && !isHiddenIn(folder, path);
}

/** Those agents pass over hidden folders. */
export function isHiddenIn(folder: string, path: string): boolean {
  return path.slice(folder.length).includes("/.");
}
