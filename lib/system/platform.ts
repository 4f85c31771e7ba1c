/** Whether this machine runs Windows. */
export const WINDOWS: boolean = Deno.build.os === "windows";

/** The file name of an executable on this machine. */
export function executableName(name: string): string {
  return WINDOWS ? `${name}.exe` : name;
}
