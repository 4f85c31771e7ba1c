// Finds the instruction files on disk, and the files that they import.
import { statIfPresent, tryTo, type Unreadable } from "../system/mod.ts";
import { findPath, isNote, isOutOfReach, pathToOpen, readNamedFile, type Vault, walk } from "../vault/mod.ts";
import { roleOf } from "./instruction_files.ts";
import type { Import } from "./resolve_import.ts";

/** The contents of the instruction folders, as vault paths. */
interface InstructionListing {
  notes: string[];
  /** Files that are not notes, such as a skill's scripts. */
  otherFiles: string[];
  /** Symbolic links that lead out of the vault. The client follows them, but we must not. */
  outside: string[];
  /** Symbolic links whose target is missing. */
  dangling: string[];
  unreadable: Unreadable[];
}

/**
 * Lists the files in `places`, which are vault paths of files or folders. An unreadable part does not stop the rest.
 */
export function listInstructions(vault: Vault, places: string[]): InstructionListing {
  const listing: InstructionListing = { notes: [], otherFiles: [], outside: [], dangling: [], unreadable: [] };
  for (const place of places) {
    const found = tryTo(() => findPath(vault.root, place));
    if (found.kind === "unreadable") listing.unreadable.push({ path: place, error: found.error });
    if (found.kind !== "found" || found.value === undefined) continue;

    // Unlike Obsidian, the client follows symbolic links. Follow them only one level deep, which rules out loops.
    const links = addPath(vault, found.value, listing);
    for (const link of links) addPath(vault, link, listing);
  }
  return { ...listing, notes: [...new Set(listing.notes)], otherFiles: [...new Set(listing.otherFiles)] };
}

/** Adds a file, or all that is in a folder. Returns the symbolic links in that folder, which it does not follow. */
function addPath(vault: Vault, path: string, listing: InstructionListing): string[] {
  try {
    if (isOutOfReach(vault, path)) {
      listing.outside.push(path);
      return [];
    }

    const info = statIfPresent(`${vault.root}/${path}`);
    if (info?.isDirectory) return addFolder(vault, path, listing);
    if (!info) listing.dangling.push(path);
    else if (info.isFile && isNote(path)) listing.notes.push(path);
  } catch (error) {
    listing.unreadable.push({ path, error });
  }
  return [];
}

function addFolder(vault: Vault, path: string, listing: InstructionListing): string[] {
  // Throw if a symbolic link leads to a folder that the sandbox denies. `walk` only sees the link's path, and would
  // list it.
  Deno.statSync(pathToOpen(vault, path));

  const { files, symlinks, unreadable } = walk(vault.root, path);
  listing.notes = listing.notes.concat(files.filter(isNote));
  listing.otherFiles = listing.otherFiles.concat(files.filter((file) => !isNote(file)));
  listing.unreadable.push(...unreadable);
  return symlinks;
}

/** An `@` that has text after it and is not part of an email address. */
const MAY_IMPORT = /(?<![A-Za-z\d])@\S/;

/**
 * The imports of the instructions in `places`, so that a hook can tell whether a changed file is imported. Unreadable
 * files are skipped here, since the checker reports them.
 */
export async function readImports(vault: Vault, places: string[]): Promise<Import[]> {
  const texts = new Map<string, string>();
  for (const path of listInstructions(vault, places).notes) {
    if (roleOf(vault, path) === "reference") continue;
    const text = readNamedFile(vault, path);
    if (text.kind === "found" && MAY_IMPORT.test(text.value)) texts.set(path, text.value);
  }
  if (texts.size === 0) return [];

  // Load the Markdown scanner only if there is something to scan.
  const [{ followImports }, { parseNote }] = await Promise.all([
    import("./follow_imports.ts"),
    import("../markdown/parse_note.ts"),
  ]);
  return followImports(vault, Array.from(texts, ([path, text]) => ({ path, note: parseNote(text) }))).imports;
}
