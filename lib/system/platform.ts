// What differs between Windows and other platforms, and a blocking wait.

import { pathBelow } from "./paths.ts";

export const WINDOWS: boolean = Deno.build.os === "windows";

/** The file name of an executable on this machine. */
export function executableName(name: string): string {
  return WINDOWS ? `${name}.exe` : name;
}

/** Blocks the thread for a while. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** A resolved path as this platform writes it: with backslashes on Windows. */
export function nativePath(path: string): string {
  return WINDOWS ? path.replaceAll("/", "\\") : path;
}

/** A path as a message shows it: relative if it lies below `folder`. */
export function displayPath(folder: string, path: string): string {
  return pathBelow(folder, path) ?? nativePath(path);
}
