import { type Role, roleOf } from "../../instructions/instruction_files.ts";
import { readClientFrontmatter } from "../../markdown/client_frontmatter.ts";
import { type Note, parseNote } from "../../markdown/parse_note.ts";
import type { YamlResult } from "../../markdown/yaml.ts";
import type { Vault } from "../../vault/open_vault.ts";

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
