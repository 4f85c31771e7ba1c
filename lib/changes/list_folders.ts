// The first half of a scan: the names in every folder.
import { LocalizedError } from "../messages/localized_error.ts";
import { type Look, look } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import { joinPath, splitPath } from "../vault/vault_path.ts";
import { lookAt, type Scan, stampOf } from "./compare_file.ts";
import type { FolderState } from "./last_states.ts";
import { isDocument, isSkipped } from "./what_is_followed.ts";

/** A folder as a scan finds it. */
export interface FolderListing {
  path: string;
  /** The names of its files and links. Undefined if they are known to be as they were, or cannot be read. */
  names?: string[];
  isUnreadable: boolean;
  /** It is a generated folder, or lies in one. Of new files there, only documents are followed. */
  isGenerated: boolean;
}

/** From so many files on that are no documents, a folder is taken for the output of a build or a package manager. */
const GENERATED_FILES = 5000;

/** Lists every folder that the ledger follows, each before those in it. Throws only if the root cannot be read. */
export function listFolders(scan: Scan, known: Map<string, FolderState>): FolderListing[] {
  const listings: FolderListing[] = [];
  const knownChildren = Map.groupBy(known.keys(), (path) => path === "" ? undefined : splitPath(path).folder);

  /** Gives the number of files in and below the folder that are no documents, and in no generated folder. */
  function visit(path: string, isInGenerated: boolean): number {
    const isGenerated = isInGenerated || known.get(path)?.version.notKept === "generated";
    const isUntouched = isGenerated && isAsLastSeen(scan, path, known.get(path));
    const entries = isUntouched ? undefined : readFolder(scan, path);
    if (entries?.kind === "absent") return 0;

    const found = entries?.kind === "found" ? entries.value : undefined;
    const start = listings.length;
    listings.push({ path, names: found?.names, isUnreadable: entries?.kind === "unreadable", isGenerated });
    let others = isGenerated ? 0 : countOthers(found?.names ?? []);
    for (const child of found?.folders ?? knownChildren.get(path) ?? []) others += visit(child, isGenerated);
    if (others < GENERATED_FILES || path === "") return others;

    for (let index = start; index < listings.length; index++) listings[index].isGenerated = true;
    return 0;
  }
  visit("", false);
  return listings;
}

/** The signature of a generated folder with no file to follow. Its own stamp changes when a file is added to it. */
export function signatureWithoutFiles(scan: Scan, path: string): string {
  const folder = lookAt(scan, path);
  return folder.kind === "found" ? stampOf(folder, scan.startedAt) : "";
}

function isAsLastSeen(scan: Scan, path: string, known: FolderState | undefined): boolean {
  return known !== undefined && known.signature !== "" && known.signature === signatureWithoutFiles(scan, path);
}

function readFolder(scan: Scan, path: string): Look<{ names: string[]; folders: string[] }> {
  const entries = look(() => {
    const names: string[] = [];
    const folders: string[] = [];
    for (const entry of Deno.readDirSync(`${scan.ledger.vault.root}/${path}`)) {
      if (isSkipped(path, entry.name)) continue;
      if (entry.isDirectory) folders.push(joinPath(path, entry.name));
      else names.push(entry.name);
    }
    return { names, folders };
  });
  if (path === "" && entries.kind !== "found") {
    throw new LocalizedError((messages) => messages.files.vaultUnreadable(nativePath(scan.ledger.vault.root)));
  }
  return entries;
}

function countOthers(names: string[]): number {
  let count = 0;
  for (const name of names) {
    if (!isDocument(name)) count++;
  }
  return count;
}
