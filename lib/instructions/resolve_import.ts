import { findIntendedFile, findMissingFile } from "./find_intended_file.ts";
import type { Mention } from "./import_syntax.ts";
import { findDestination, findFile, type Importer, type ImportTarget } from "./importer.ts";

/** An `@path` in an instruction file. */
export interface Import extends ImportTarget {
  from: string;
  line: number;
}

/**
 * Finds what a mention is meant to import. Tries in turn: the file that the client loads, a file that the writer meant
 * but the client misses, a folder, and a missing file. Undefined if the mention is prose or leaves the vault. Throws if
 * a folder cannot be read.
 */
export function resolveImport(importer: Importer, mention: Mention): Import | undefined {
  for (const findTarget of [findClientFile, findIntendedFile, findFolder, findMissingFile]) {
    const target = findTarget(importer, mention);
    if (target) return { from: importer.path, line: mention.line, ...target };
  }
  return undefined;
}

function findClientFile(importer: Importer, { clientPath }: Mention): ImportTarget | undefined {
  if (!clientPath) return undefined;
  for (const start of importer.starts) {
    const found = findFile(importer, start, clientPath);
    if (!found?.opensAsWritten) continue;

    const target = { written: clientPath, path: found.path, exists: true };
    if (importer.syntax.loadsType(found.path)) return target;
    return { ...target, notLoaded: { fault: "type", correctPath: clientPath } };
  }
  return undefined;
}

/** A folder, which the client cannot import. The path needs a slash: `@templates` may just as well be a word. */
function findFolder(importer: Importer, { clientPath }: Mention): ImportTarget | undefined {
  if (!clientPath?.includes("/") || !importer.syntax.readsMarkdown) return undefined;

  const found = findDestination(importer, importer.starts[0], clientPath);
  if (!found?.isFolder) return undefined;
  return {
    written: clientPath,
    path: found.path,
    exists: true,
    notLoaded: { fault: "folder", correctPath: clientPath },
  };
}
