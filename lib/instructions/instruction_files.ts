import type { Unreadable } from "../system/look.ts";
import { cleanFolder, pathKey, within } from "../system/paths.ts";
import { findPath } from "../vault/find_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { staysInside } from "../vault/outgoing.ts";
import { isNote } from "../vault/vault_path.ts";
import { walk } from "../vault/walk.ts";

/** The instructions that the client loads into every session. */
export const ROOT_INSTRUCTIONS = ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "AGENTS.md"];
export const AGENTS = ".claude/agents";
export const SKILLS = ".claude/skills";
export const COMMANDS = ".claude/commands";

/** The folders of the instruction layer. */
export function layerFolders({ config }: Vault): string[] {
  return [...config.rulebook.folders.map(cleanFolder), AGENTS, SKILLS, COMMANDS];
}

/** Whether a vault path belongs to the instruction layer. */
export function isInstruction(vault: Vault, path: string): boolean {
  return ROOT_INSTRUCTIONS.some((name) => pathKey(name) === pathKey(path)) || within(layerFolders(vault))(path);
}

/** The Markdown files of some instruction folders. */
export interface InstructionFiles {
  files: string[];
  /** Links out of the vault: the client follows them, and we must not. */
  outside: string[];
  unreadable: Unreadable[];
}

/** Lists files and folders of the layer. Unlike Obsidian, the client follows symbolic links, so this follows one. */
export function listInstructions(root: string, paths: readonly string[]): InstructionFiles {
  const found: InstructionFiles = { files: [], outside: [], unreadable: [] };
  function add(path: string, followLinks: boolean): void {
    if (isDangling(`${root}/${path}`)) found.unreadable.push({ path, error: "a symbolic link that leads nowhere" });
    else if (!staysInside(root, path)) found.outside.push(path);
    else if (Deno.statSync(`${root}/${path}`).isFile) found.files.push(path);
    else {
      const { files, links, unreadable } = walk(root, path);
      found.files = found.files.concat(files);
      found.unreadable.push(...unreadable);
      if (followLinks) links.forEach((link) => add(link, false));
    }
  }
  for (const path of paths.flatMap((path) => findPath(root, path) ?? [])) add(path, true);
  return { ...found, files: [...new Set(found.files)].filter(isNote) };
}

function isDangling(path: string): boolean {
  try {
    return !Deno.statSync(path);
  } catch (error) {
    return !(error instanceof Error && /NotCapable|PermissionDenied/.test(error.name));
  }
}

/** The name by which a file's skill is called, if it is a skill's main file. */
export function skillNameOf(path: string): string | undefined {
  return /^\.claude\/skills\/([^/]+)\/SKILL\.md$/i.exec(path)?.[1];
}
