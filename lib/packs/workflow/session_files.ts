// Whether a file is still as the session left it.
import { digestOf, type Version, versionOfInfo } from "../../history/mod.ts";
import { ifPresent } from "../../system/mod.ts";
import type { SessionFile } from "./session.ts";

/** A version's size and time, or "" for a file that is gone. */
export function stampOfVersion(version: Version | undefined): string {
  return version && version.type !== "folder" ? `${version.size} ${version.modifiedAt}` : "";
}

/** Whether a version is the one in the session's record. */
export function isAsRecorded(version: Version | undefined, file: SessionFile): boolean {
  return stampOfVersion(version) === file.stamp || (file.digest !== undefined && version?.digest === file.digest);
}

/** Whether a file on disk is the one in the session's record. Throws if it cannot be read. */
export function isAsLeft(root: string, path: string, file: SessionFile): boolean {
  const info = ifPresent(() => Deno.lstatSync(`${root}/${path}`));
  if (!info || info.isDirectory) return file.stamp === "";
  if (stampOfVersion(versionOfInfo("file", info)) === file.stamp) return true;
  // It may have been saved again with the same text.
  const hasSameSize = file.stamp.startsWith(`${info.size} `);
  return info.isFile && hasSameSize && digestOf(Deno.readFileSync(`${root}/${path}`)) === file.digest;
}
