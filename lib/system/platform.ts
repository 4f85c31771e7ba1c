import { pathBelow } from "./paths.ts";

/** Whether this machine runs Windows. */
export const WINDOWS: boolean = Deno.build.os === "windows";

/** The file name of an executable on this machine. */
export function executableName(name: string): string {
  return WINDOWS ? `${name}.exe` : name;
}

/** Waits without giving up the thread. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** The spelling of a resolved path that this platform's users and programs expect. */
export function nativePath(path: string): string {
  return WINDOWS ? path.replaceAll("/", "\\") : path;
}

/** A path as a message shows it: relative if it lies below `folder`. */
export function displayPath(folder: string, path: string): string {
  return pathBelow(folder, path) ?? nativePath(path);
}
