// What the rooms still use while they move to `look` and to the catalogue.
import { look, type Unreadable } from "../system/look.ts";
import { pathBelow, resolvePath } from "../system/paths.ts";
import { readText } from "../system/read_text.ts";

export type Say = (english: string, german: string) => string;

export function statOf(path: string): Deno.FileInfo | undefined {
  const info = look(() => Deno.statSync(path));
  return info.kind === "found" ? info.value : undefined;
}

export function staysInside(root: string, path: string): boolean {
  const real = (file: string) => resolvePath(root, Deno.realPathSync(file));
  try {
    return pathBelow(real(root), real(`${root}/${path}`)) !== undefined;
  } catch {
    return false;
  }
}

export function readNote(root: string, path: string, unreadable: Unreadable[]): string | undefined {
  const text = look(() => readText(`${root}/${path}`));
  if (text.kind === "unreadable") unreadable.push({ path, error: text.error });
  return text.kind === "found" ? text.value : undefined;
}
