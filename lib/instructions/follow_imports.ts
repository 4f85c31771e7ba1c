// Collects the `@path` imports of instruction files, and of the files that those import in turn.
import { joinClamped } from "../links/mod.ts";
import { type Note, parseNote } from "../markdown/mod.ts";
import { namesIn, once, pathKey, tryTo, type Unreadable, valueIfPresent } from "../system/mod.ts";
import { isOutOfReach, readNamedFile, splitPath, type Vault } from "../vault/mod.ts";
import { guessPaths } from "./find_intended_file.ts";
import { PROMPT_SYNTAX, readMentions, SESSION_SYNTAX } from "./import_syntax.ts";
import type { Importer } from "./importer.ts";
import { isReadOnDemand, roleOf } from "./instruction_files.ts";
import { type Import, resolveImport } from "./resolve_import.ts";

interface ParsedInstruction {
  path: string;
  note: Note;
}

/** The imports that were found, and the paths that could not be looked up or read. */
interface FollowedImports {
  imports: Import[];
  unreadable: Unreadable[];
}

/**
 * Only these files are searched for further imports. The client searches any text, but in code an `@` means something
 * else.
 */
const PROSE_FILE = /\.(?:md|txt)$/i;

/** The imports of `files`, direct and indirect. Imports that leave the vault cannot be checked and are left out. */
export function followImports(vault: Vault, files: ParsedInstruction[]): FollowedImports {
  const followed: FollowedImports = { imports: [], unreadable: [] };
  const namesInRoot = once(() => new Set(namesIn(vault.root).map(pathKey)));
  const pending = files.filter(({ path }) => roleOf(vault, path) !== "reference");
  const seen = new Set(pending.map((file) => file.path));

  // Imported files are appended to `pending` during the loop.
  for (const { path: from, note } of pending) {
    const importer = importerAt(vault, from, namesInRoot);
    for (const found of importsOf(importer, note, followed.unreadable)) {
      followed.imports.push(found);
      // The client attaches a file that a command or skill names as it is, without following that file's imports.
      const { path } = found;
      if (importer.syntax !== SESSION_SYNTAX || !isLoadable(found) || !PROSE_FILE.test(path) || seen.has(path)) {
        continue;
      }

      seen.add(path);
      const next = tryTo(() => readInsideVault(vault, path));
      if (next.kind === "unreadable") followed.unreadable.push({ path, error: next.error });
      if (next.kind === "found" && next.value) pending.push({ path, note: next.value });
    }
  }
  return followed;
}

/** Whether an import leads to a file, and is written as the client needs it. */
export function isLoadable(found: Import): boolean {
  return found.exists && found.notLoaded === undefined;
}

function importerAt(vault: Vault, path: string, namesInRoot: () => Set<string>): Importer {
  const { folder } = splitPath(path);
  const file = { root: vault.root, namesInRoot, path };
  // Paths start at the root, but also try the file's folder: the agent is told a skill's folder and looks there by
  // itself.
  if (isReadOnDemand(roleOf(vault, path))) return { ...file, syntax: PROMPT_SYNTAX, starts: ["", folder] };
  return { ...file, syntax: SESSION_SYNTAX, starts: [folder] };
}

/** The imports of one file. A path that cannot be looked up is added to `unreadable` instead. */
function importsOf(importer: Importer, note: Note, unreadable: Unreadable[]): Import[] {
  const imports: Import[] = [];
  for (const mention of readMentions(note, importer.syntax)) {
    try {
      const found = resolveImport(importer, mention);
      if (found) imports.push(found);
    } catch (error) {
      const written = mention.clientPath ?? guessPaths(mention.after).at(0)?.path ?? "";
      unreadable.push({ path: joinClamped(importer.starts[0], written), error });
    }
  }
  return imports;
}

/** An imported note, unless a symbolic link puts it outside the vault. Throws if it cannot be read. */
function readInsideVault(vault: Vault, path: string): Note | undefined {
  if (isOutOfReach(vault, path)) return undefined;
  const text = valueIfPresent(readNamedFile(vault, path));
  return text === undefined ? undefined : parseNote(text);
}
