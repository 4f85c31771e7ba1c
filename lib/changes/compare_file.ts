// Compares one file with its last state, as git and restic do: by its stamp, and by its bytes only if that differs.
import { type Look, look } from "../system/look.ts";
import type { FileState } from "./last_states.ts";
import type { Ledger } from "./ledger.ts";
import { type Difference, sameVersion, type Version } from "./version.ts";
import { VersionReader } from "./version_reader.ts";

/** What one look at the disk works with, and what it has found. */
export interface Scan {
  ledger: Ledger;
  reader: VersionReader;
  startedAt: number;
  differences: Difference[];
}

/** Deno gives a file's change time in whole seconds, and FAT all times in steps of two. */
const CLOCK_STEP_MS = 2000;
/** The sandbox refuses even `lstat` of the agents' settings. */
const UNSEEN_STAMP = [-1];

/** Starts a look at the disk. Files that it cannot read before the deadline are left pending. */
export function startScan(ledger: Ledger, deadline: number): Scan {
  return { ledger, reader: new VersionReader(ledger, deadline), startedAt: Date.now(), differences: [] };
}

/** `lstat` of a vault path. */
export function lookAt(scan: Scan, path: string): Look<Deno.FileInfo> {
  return look(() => Deno.lstatSync(`${scan.ledger.vault.root}/${path}`));
}

/** All that changes when a file is written. It is empty for one so young that a second write might leave it the same. */
export function stampOf(file: Look<Deno.FileInfo>, now: number): string {
  return stampValues(file, now)?.join(" ") ?? "";
}

/** A stamp as numbers, or undefined where it is empty. */
export function stampValues(file: Look<Deno.FileInfo>, now: number): number[] | undefined {
  if (file.kind !== "found") return file.kind === "absent" ? undefined : UNSEEN_STAMP;
  const { size, mtime, ctime, ino, mode } = file.value;
  const modifiedAt = mtime?.getTime() ?? 0;
  const changedAt = ctime?.getTime() ?? 0;
  const isYoung = Math.abs(now - modifiedAt) < CLOCK_STEP_MS || Math.abs(now - changedAt) < CLOCK_STEP_MS;
  return isYoung ? undefined : [size, modifiedAt, changedAt, ino ?? 0, mode ?? 0];
}

/** Brings a file's last state up to date, and notes the difference if there is one. */
export function compareFile(scan: Scan, path: string, file: Look<Deno.FileInfo>, known: FileState | undefined): void {
  const stamp = stampOf(file, scan.startedAt);
  if (stamp !== "" && stamp === known?.stamp) return;
  // What cannot be looked at has not gone. Its last state is all that there is to restore it from.
  if (file.kind === "unreadable" && known) return;

  const before = known?.version;
  const after = versionOnDisk(scan, path, file);
  if (!sameVersion(before, after)) scan.differences.push({ path, before, after });

  if (!after) {
    if (known) scan.ledger.states.removeFile(path);
    return;
  }
  // A file that a cloud service has just taken off the disk still has the content that was kept.
  const keepsOldContent = before?.content !== undefined && after.digest === undefined && sameVersion(before, after);
  const version = keepsOldContent ? before : after;
  const isNews = stamp !== known?.stamp || JSON.stringify(version) !== JSON.stringify(before);
  if (isNews) scan.ledger.states.setFile(path, { stamp, version });
}

/** Whether a version is that of a file which could not even be looked at, and so has no time. */
export function isUnseen(version: Version): boolean {
  return version.modifiedAt === 0 && version.notKept !== undefined;
}

/** The version of the file or link that `lstat` has found. A folder, a pipe and the like are none. */
export function versionOnDisk(scan: Scan, path: string, file: Look<Deno.FileInfo>): Version | undefined {
  if (file.kind === "absent") return undefined;
  if (file.kind === "unreadable") {
    return { type: "file", size: 0, modifiedAt: 0, notKept: scan.reader.reasonByName(path) ?? "unreadable" };
  }
  return file.value.isFile || file.value.isSymlink ? scan.reader.read(path, file.value) : undefined;
}
