import { skillFoldersOf } from "../../agents/adapters.ts";
import { followImports } from "../../instructions/follow_imports.ts";
import { instructionPlaces, OTHER_AGENTS_SKILLS } from "../../instructions/instruction_files.ts";
import { listInstructions } from "../../instructions/list_instructions.ts";
import type { Import } from "../../instructions/resolve_import.ts";
import { type LinkIndex, linkIndex } from "../../links/link_index.ts";
import { AGENT_NAMES, type AgentName } from "../../protocol/adapter.ts";
import { installedAgents } from "../../protocol/install_record.ts";
import { look, type Unreadable } from "../../system/look.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readNamedFile } from "../../vault/read_note.ts";
import { type Instruction, parseInstruction } from "./instruction.ts";

/** What the checks look at, read once. */
export interface Instructions {
  vault: Vault;
  /** Those that are installed or, if that cannot be read, all. */
  agents: AgentName[];
  files: Instruction[];
  /** What else lies in the folders of instructions. */
  otherFiles: string[];
  /** The `@` imports of those files, and of what they import. */
  imports: Import[];
  /** Symbolic links that lead out of the vault. */
  outside: string[];
  /** Symbolic links to nothing. */
  dangling: string[];
  /** The instruction files, their folders and the imported files that could not be read. */
  unreadable: Unreadable[];
  index: LinkIndex;
}

/** Reads all of a vault's instructions that can be read. */
export function readInstructions(vault: Vault): Instructions {
  const record = look(() => installedAgents(vault));
  const agents = record.kind === "found" ? record.value : [...AGENT_NAMES];
  const unusedFolders = OTHER_AGENTS_SKILLS.filter((folder) => !skillFoldersOf(agents).includes(folder));
  const places = instructionPlaces(vault).filter((place) => !unusedFolders.includes(place));
  const { notes, otherFiles, outside, dangling, unreadable } = listInstructions(vault, places);

  const files: Instruction[] = [];
  for (const path of notes) {
    const text = readNamedFile(vault, path);
    if (text.kind === "found") files.push(parseInstruction(vault, path, text.value));
    if (text.kind === "unreadable") unreadable.push({ path, error: text.error });
  }

  const followed = followImports(vault, files);
  unreadable.push(...followed.unreadable);
  return {
    vault,
    agents,
    files,
    otherFiles,
    imports: followed.imports,
    outside,
    dangling,
    unreadable,
    index: linkIndex(vault),
  };
}
