import { look } from "../system/look.ts";

/**
 * Whether this machine's file system finds nothing under this spelling of a vault path. Linux takes only the exact
 * one. A symbolic link to nothing is absent, and a path that cannot be looked at is not.
 */
export function isAbsent(root: string, path: string): boolean {
  return look(() => Deno.statSync(`${root}/${path}`)).kind === "absent";
}
