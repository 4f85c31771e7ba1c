import { look } from "../system/look.ts";

/** Whether a path is a folder. What is there but may not be looked at, as the settings are, counts as a file. */
export function isFolderAt(root: string, path: string): boolean {
  const info = look(() => Deno.statSync(`${root}/${path}`));
  return info.kind === "found" && info.value.isDirectory;
}
