// Compares the disk with the ledger's last states, and brings those up to date. It runs inside a transaction.
import { type Look, look } from "../system/look.ts";
import { foldersAbove, joinPath, splitPath } from "../vault/vault_path.ts";
import { compareFile, lookAt, type Scan, stampValues, startScan } from "./compare_file.ts";
import { digestOf } from "./digest.ts";
import type { FolderState } from "./last_states.ts";
import type { Ledger } from "./ledger.ts";
import { type FolderListing, listFolders, signatureWithoutFiles } from "./list_folders.ts";
import type { Difference, NotKept, Version } from "./version.ts";
import { versionOfInfo } from "./version_reader.ts";
import { isDocument } from "./what_is_followed.ts";
import { withMoves } from "./with_moves.ts";

const PRIVATE: NotKept[] = ["secret", "excluded", "forgotten"];
const PLAIN_FOLDER: Version = { type: "folder", size: 0, modifiedAt: 0 };

/** Looks at the whole vault. The first scan only takes stock: it reads no file, and finds no difference. */
export function scanVault(ledger: Ledger, deadline: number): Difference[] {
  const isFirst = ledger.states.fact("scanned") === undefined;
  const scan = startScan(ledger, isFirst ? 0 : deadline);
  const known = ledger.states.folders();
  const listings = listFolders(scan, known);

  const present = new Set(listings.map((listing) => listing.path));
  for (const [path, folder] of known) {
    if (!present.has(path)) noteRemovedFolder(scan, path, folder, known);
  }
  const generated = new Set(listings.filter((listing) => listing.isGenerated).map((listing) => listing.path));
  for (const listing of listings) compareFolder(scan, listing, known.get(listing.path), generated);

  if (!isFirst) return keepMovedPrivate(ledger, withMoves(scan.differences, ledger.contents));
  ledger.states.setFact("scanned", String(scan.startedAt));
  return [];
}

/** Looks at some files alone, and at the folders above them that are new. */
export function scanFiles(ledger: Ledger, paths: string[]): Difference[] {
  const scan = startScan(ledger, Infinity);
  for (const path of paths) {
    const file = lookAt(scan, path);
    for (const folder of file.kind === "absent" ? [] : foldersAbove(path)) {
      if (!ledger.states.folder(folder)) noteNewFolder(scan, folder);
    }
    const known = ledger.states.file(path);
    // One file is cheap to read, so a pending one is read at once.
    compareFile(scan, path, file, known?.version.notKept === "pending" ? { ...known, stamp: "" } : known);
    ledger.states.dropSignature(splitPath(path).folder);
  }
  return withMoves(scan.differences, ledger.contents);
}

/** Whether the folders on the way to a path are those that the ledger knows. If not, one file tells too little. */
export function hasKnownFolders(ledger: Ledger, path: string): boolean {
  return [...foldersAbove(path), path].every((part) => {
    const entry = look(() => Deno.lstatSync(`${ledger.vault.root}/${part}`));
    const isFolder = entry.kind === "found" && entry.value.isDirectory;
    return isFolder === (ledger.states.folder(part) !== undefined);
  });
}

/** A file that was not to be kept is not kept under a new name either, until it changes. */
function keepMovedPrivate(ledger: Ledger, differences: Difference[]): Difference[] {
  const isPrivate = ({ before }: Difference) => before?.notKept !== undefined && PRIVATE.includes(before.notKept);
  const privatePaths = new Set(differences.filter(isPrivate).map((difference) => difference.path));
  const arrivals = differences.filter(({ movedFrom, after }) => after?.content && privatePaths.has(movedFrom ?? ""));
  if (arrivals.length === 0) return differences;
  for (const arrival of arrivals) {
    ledger.states.markNotKept(arrival.path, "forgotten");
    arrival.after = ledger.states.versionAt(arrival.path);
  }
  ledger.contents.dropUnused(differences.flatMap(({ before }) => before?.content ?? []));
  return differences;
}

function noteNewFolder(scan: Scan, path: string): void {
  const version = folderVersion(scan, path);
  scan.ledger.states.setFolder(path, { signature: "", version });
  scan.differences.push({ path, after: version });
}

function noteRemovedFolder(scan: Scan, path: string, folder: FolderState, known: Map<string, FolderState>): void {
  for (const [name, file] of scan.ledger.states.filesIn(path)) {
    compareFile(scan, joinPath(path, name), { kind: "absent" }, file);
  }
  scan.ledger.states.removeFolder(path);
  const liesInGenerated = foldersAbove(path).some((above) => known.get(above)?.version.notKept === "generated");
  if (!liesInGenerated) scan.differences.push({ path, before: folder.version });
}

function compareFolder(
  scan: Scan,
  listing: FolderListing,
  known: FolderState | undefined,
  generated: Set<string>,
): void {
  const { path } = listing;
  // A generated folder stands in the journal as one entry, for all in it.
  const liesInGenerated = listing.isGenerated && generated.has(splitPath(path).folder);
  let notKept: NotKept | undefined;
  if (listing.isGenerated && !liesInGenerated) notKept = "generated";
  else if (listing.isUnreadable) notKept = "unreadable";

  const version = { ...known?.version ?? folderVersion(scan, path), notKept };
  if (!known && !liesInGenerated) scan.differences.push({ path, after: version });
  const signature = listing.names ? compareFiles(scan, listing, listing.names, known) : known?.signature ?? "";
  if (signature !== known?.signature || notKept !== known.version.notKept) {
    scan.ledger.states.setFolder(path, { signature, version });
  }
}

/** Gives the folder's new signature. If that is the old one, as it nearly always is, no file's state is loaded. */
function compareFiles(scan: Scan, listing: FolderListing, allNames: string[], known: FolderState | undefined): string {
  const { states } = scan.ledger;
  let lastStates = listing.isGenerated ? states.filesIn(listing.path) : undefined;
  const names = listing.isGenerated ? allNames.filter((name) => lastStates?.has(name) || isDocument(name)) : allNames;
  const files = names.map((name) => lookAt(scan, joinPath(listing.path, name)));
  const signature = listing.isGenerated && names.length === 0
    ? signatureWithoutFiles(scan, listing.path)
    : signatureOf(names, files, scan.startedAt);
  if (signature !== "" && signature === known?.signature) return signature;

  lastStates ??= states.filesIn(listing.path);
  for (const [index, name] of names.entries()) {
    compareFile(scan, joinPath(listing.path, name), files[index], lastStates.get(name));
    lastStates.delete(name);
  }
  for (const [name, gone] of lastStates) compareFile(scan, joinPath(listing.path, name), { kind: "absent" }, gone);
  return signature;
}

/** Empty if any file is too young to be judged by its stamp. It works on numbers, since making text is slow. */
function signatureOf(names: string[], files: Look<Deno.FileInfo>[], now: number): string {
  const numbers: number[] = [];
  for (const file of files) {
    const values = stampValues(file, now);
    if (!values) return "";
    numbers.push(...values);
  }
  const nameBytes = new TextEncoder().encode(names.join("/"));
  return `${digestOf(nameBytes)} ${digestOf(new Uint8Array(new Float64Array(numbers).buffer))}`;
}

function folderVersion(scan: Scan, path: string): Version {
  const folder = lookAt(scan, path);
  return folder.kind === "found" ? versionOfInfo("folder", folder.value) : PLAIN_FOLDER;
}
