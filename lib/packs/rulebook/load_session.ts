import { isLoadable } from "../../instructions/follow_imports.ts";
import { isAgentsFile, isAutoLoaded, isKnownToClaude } from "../../instructions/instruction_files.ts";
import type { Import } from "../../instructions/resolve_import.ts";
import type { Instruction } from "./instruction.ts";
import type { Instructions } from "./read_instructions.ts";

/** What the client loads into a session by itself. */
interface SessionFiles {
  loaded: Set<string>;
  /** The imports at the end of a chain that is too long, of files that nothing else loads. */
  tooDeep: Import[];
}

/** The client follows so many imports in a row. */
export const MAX_IMPORT_DEPTH = 4;

/** Follows the imports as the client does: depth first, and each file once, even if a shorter chain leads to it later. */
export function loadSession({ files, imports }: Instructions): SessionFiles {
  const importsByFile = Map.groupBy(imports.filter(isLoadable), (found) => found.from);
  const loaded = new Set<string>();
  const cutOff: Import[] = [];

  function load(path: string, depth: number): void {
    if (loaded.has(path)) return;
    loaded.add(path);
    for (const next of importsByFile.get(path) ?? []) {
      if (depth < MAX_IMPORT_DEPTH) load(next.path, depth + 1);
      else cutOff.push(next);
    }
  }

  const roots = files.filter((file) => file.role === "root" && isKnownToClaude(file.path));
  const claudeFiles = roots.filter((file) => !isAgentsFile(file.path));
  const rules = files.filter((file) => isAutoLoaded(file.path));
  for (const { path } of [...claudeFiles.some(hasText) ? claudeFiles : roots, ...rules]) load(path, 0);
  return { loaded, tooDeep: cutOff.filter((found) => !loaded.has(found.path)) };
}

/** The client falls back on AGENTS.md if no CLAUDE.md has any text. */
export function hasText(file: Instruction): boolean {
  return file.note.text.trim() !== "";
}
