import { AGENTS_FOLDER, COMMANDS, ROOT_INSTRUCTIONS, skillNameOf } from "../../instructions/instruction_files.ts";
import { readClientFrontmatter } from "../../markdown/client_frontmatter.ts";
import { type Note, parseNote } from "../../markdown/parse_note.ts";
import type { YamlResult } from "../../markdown/yaml.ts";
import { cleanFolder, within } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";

/** What a file is to the client. A "reference" lies beside a skill, which may point the agent to it. */
type Role = "root" | "rule" | "agent" | "skill" | "command" | "reference";

/** A file that instructs the agent. */
export interface Instruction {
  path: string;
  role: Role;
  note: Note;
  /** The frontmatter as the client reads it. */
  fields: YamlResult;
}

/** Parses the text of an instruction file. */
export function parseInstruction(vault: Vault, path: string, text: string): Instruction {
  const note = parseNote(text);
  return { path, role: roleOf(vault, path), note, fields: readClientFrontmatter(note.yaml ?? "") };
}

function roleOf(vault: Vault, path: string): Role {
  if (within(ROOT_INSTRUCTIONS)(path)) return "root";
  if (within([AGENTS_FOLDER])(path)) return "agent";
  if (skillNameOf(path)) return "skill";
  if (within([COMMANDS])(path)) return "command";
  if (within(vault.config.rulebook.folders.map(cleanFolder))(path)) return "rule";
  return "reference";
}
