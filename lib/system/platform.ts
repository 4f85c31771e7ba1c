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
