import {
  AGENTS,
  COMMANDS,
  layerFolders,
  listInstructions,
  ROOT_INSTRUCTIONS,
  skillNameOf,
} from "../../instructions/instruction_files.ts";
import { type LinkIndex, linkIndex } from "../../links/link_index.ts";
import { readClientFrontmatter } from "../../markdown/client_frontmatter.ts";
import { type Note, parseNote } from "../../markdown/parse_note.ts";
import type { YamlResult } from "../../markdown/yaml.ts";
import type { Unreadable } from "../../system/look.ts";
import { cleanFolder, within } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readNote } from "../../vault/outgoing.ts";
import { followImports, type Import } from "./follow_imports.ts";

/** A file of the instruction layer. A "reference" lies beside a skill, which may point the agent to it. */
export interface Instruction {
  path: string;
  role: "root" | "rule" | "agent" | "skill" | "command" | "reference";
  note: Note;
  /** The frontmatter as the client reads it. */
  fields: YamlResult;
}

/** What the checks look at, read once. */
export interface Layer {
  vault: Vault;
  files: Instruction[];
  /** Symbolic links that lead out of the vault. */
  outside: string[];
  unreadable: Unreadable[];
  /** The `@` imports of the layer, and of what that imports. */
  imports: Import[];
  index: LinkIndex;
}

/** Something that a check found. */
export interface Problem {
  severity: "minor" | "major";
  file: string;
  message: string;
}

/** Whether the client loads a rule file by itself. */
export const isAutoLoaded: (path: string) => boolean = within([".claude/rules"]);

/** Reads the instruction layer. */
export function readLayer(vault: Vault): Layer {
  const { root, config } = vault;
  const { files: paths, outside, unreadable } = listInstructions(root, [...ROOT_INSTRUCTIONS, ...layerFolders(vault)]);
  const roles: [Instruction["role"], (path: string) => unknown][] = [
    ["root", within(ROOT_INSTRUCTIONS)],
    ["agent", within([AGENTS])],
    ["skill", skillNameOf],
    ["command", within([COMMANDS])],
    ["rule", within(config.rulebook.folders.map(cleanFolder))],
  ];
  const files = paths.flatMap((path): Instruction[] => {
    const text = readNote(root, path, unreadable);
    if (text === undefined) return [];
    const note = parseNote(text);
    const role = roles.find(([, has]) => has(path))?.[0] ?? "reference";
    return [{ path, role, note, fields: readClientFrontmatter(note.yaml ?? "") }];
  });
  // In a command, skill or agent, `@path` may also start at the root.
  const loaded = files.filter(({ role }) => role !== "reference").map((file) => ({
    ...file,
    fromRoot: !/root|rule/.test(file.role),
  }));
  return {
    vault,
    files,
    outside,
    unreadable,
    imports: followImports(root, loaded, unreadable),
    index: linkIndex(vault),
  };
}
