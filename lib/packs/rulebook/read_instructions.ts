// Reads a vault's instructions once for all checks. Also has the types and helpers that the checks share.
import { skillFoldersOf } from "../../agents/mod.ts";
import {
  type Finding,
  followImports,
  type Import,
  instructionPlaces,
  listInstructions,
  OTHER_AGENTS_SKILLS,
  type Role,
  roleOf,
} from "../../instructions/mod.ts";
import { type LinkIndex, linkIndex } from "../../links/mod.ts";
import { type Note, parseNote, readClientFrontmatter, type YamlResult } from "../../markdown/mod.ts";
import { AGENT_NAMES, type AgentName, installedAgents } from "../../protocol/mod.ts";
import { tryTo, type Unreadable } from "../../system/mod.ts";
import { readNamedFile, type Vault } from "../../vault/mod.ts";

/** What the checks look at, read once. */
export interface Instructions {
  vault: Vault;
  /** The agents for which the hooks are installed. All agents, if the install record cannot be read. */
  agents: AgentName[];
  files: Instruction[];
  /** The files in the instruction folders that are not notes. */
  otherFiles: string[];
  /** The `@` imports of `files`, direct and indirect. */
  imports: Import[];
  /** Symbolic links that lead out of the vault. */
  outside: string[];
  /** Symbolic links whose target is missing. */
  dangling: string[];
  /** The instruction files, their folders and the imported files that could not be read. */
  unreadable: Unreadable[];
  index: LinkIndex;
}

/** A file that instructs the agent. */
export interface Instruction {
  path: string;
  role: Role;
  note: Note;
  /** The frontmatter as the client reads it. */
  fields: YamlResult;
}

/** Something that a check found. */
export interface Problem extends Omit<Finding, "check" | "identity"> {
  /** The kind of fault, if the check finds several kinds. It becomes part of the finding's identity. */
  fault?: string;
}

export interface CheckResult {
  problems: Problem[];
  /** Suspected problems that could not be confirmed, because a file or folder was unreadable. */
  warnings?: string[];
}

/** One of the rulebook's checks. */
export type Check = (instructions: Instructions) => CheckResult;

/** Reads all of a vault's instructions that can be read. */
export function readInstructions(vault: Vault): Instructions {
  const record = tryTo(() => installedAgents(vault));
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

function parseInstruction(vault: Vault, path: string, text: string): Instruction {
  const note = parseNote(text);
  return { path, role: roleOf(vault, path), note, fields: readClientFrontmatter(note.yaml ?? "") };
}

const PART_OF_A_NAME = /[\p{L}\p{N}_-]/u;

/**
 * Whether a text mentions a name. The end of a longer name does not count: `my-style.md` does not mention `style.md`.
 */
export function hasName(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!PART_OF_A_NAME.test(text.charAt(at - 1))) return true;
  }
  return false;
}

/**
 * Whether a file is more than white space. For example, the client falls back on AGENTS.md if no CLAUDE.md has text.
 */
export function hasText(file: Instruction): boolean {
  return file.note.text.trim() !== "";
}
