import { findIntendedFile, findMissingFile } from "./find_intended_file.ts";
import type { Mention } from "./import_syntax.ts";
import { findDestination, findFile, type Importer, type ImportTarget } from "./importer.ts";

/** An `@path` in an instruction file. */
export interface Import extends ImportTarget {
  from: string;
  line: number;
}

/** The import that a mention is meant as, unless it is prose or leaves the vault. Throws if it cannot look. */
export function resolveImport(importer: Importer, mention: Mention): Import | undefined {
  for (const findTarget of [findClientFile, findIntendedFile, findFolder, findMissingFile]) {
    const target = findTarget(importer, mention);
    if (target) return { from: importer.path, line: mention.line, ...target };
  }
  return undefined;
}

/** The file that the client finds. */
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

/** Without a slash, `@templates` is as likely a word. */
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
