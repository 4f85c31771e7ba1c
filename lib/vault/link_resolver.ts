import { pathKey } from "./paths.ts";

/** Finds the file that a link's path means in the note `from`. */
export type LinkResolver = (path: string, from: string) => string | undefined;

/** Makes a resolver over the vault's `files` that chooses as Obsidian does. */
export function linkResolver(files: readonly string[]): LinkResolver {
  const byPath = new Map<string, string>();
  /** For each tail of a path, the shortest path that ends in it. */
  const byTail = new Map<string, string>();
  for (const file of files) {
    const key = pathKey(file);
    byPath.set(key, file);
    for (let slash = key.indexOf("/"); slash >= 0; slash = key.indexOf("/", slash + 1)) {
      const tail = key.slice(slash + 1);
      if (file.length < (byTail.get(tail)?.length ?? Infinity)) byTail.set(tail, file);
    }
  }
  let note = "";
  let folder = "";
  function find(key: string): string | undefined {
    if (key[0] === "/") return byPath.get(joinClamped("", key));
    if (key.includes("./") && /(?:^|\/)\.\.?\//.test(key)) return byPath.get(joinClamped(folder, key));
    const shortest = byTail.get(key);
    return byPath.get(key) ?? (shortest && (byPath.get(folder + key) ?? shortest));
  }
  return (path, from) => {
    if (path === "") return from;
    if (from !== note) [note, folder] = [from, pathKey(from.slice(0, from.lastIndexOf("/") + 1))];
    const key = pathKey(path);
    return (key.includes(".") ? find(key) : undefined) ?? find(`${key}.md`);
  };
}

/** `path` as seen from a folder of the vault. `..` stops at the root. */
export function joinClamped(folder: string, path: string): string {
  const names: string[] = [];
  for (const name of `${folder}/${path}`.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/");
}
