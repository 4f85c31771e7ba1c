// Where the files lie that instruct an agent.
import { cleanFolder, pathKey, within } from "../system/paths.ts";
import type { Vault } from "../vault/open_vault.ts";

/** The instructions that the client loads into every session. */
export const ROOT_INSTRUCTIONS = ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "AGENTS.md"];
export const AGENTS_FOLDER = ".claude/agents";
export const SKILLS = ".claude/skills";
export const COMMANDS = ".claude/commands";
export const AUTO_LOADED_RULES = ".claude/rules";

const SKILL_FILE = /^\.claude\/skills\/([^/]+)\/SKILL\.md$/i;

/** The folders that hold instructions. */
export function instructionFolders(vault: Vault): string[] {
  return [...vault.config.rulebook.folders.map(cleanFolder), AGENTS_FOLDER, SKILLS, COMMANDS];
}

/** Whether a vault path belongs to the instruction layer. */
export function isInstruction(vault: Vault, path: string): boolean {
  const isRootFile = ROOT_INSTRUCTIONS.some((name) => pathKey(name) === pathKey(path));
  return isRootFile || within(instructionFolders(vault))(path);
}

/** Whether the client loads a rule file by itself. */
export function isAutoLoaded(path: string): boolean {
  return within([AUTO_LOADED_RULES])(path);
}

/** The name by which a file's skill is called, if it is a skill's main file. */
export function skillNameOf(path: string): string | undefined {
  return SKILL_FILE.exec(path)?.[1];
}
