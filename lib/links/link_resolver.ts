import { pathKey } from "../system/paths.ts";

/** Finds the file that a link's path means in the note `from`. */
export type LinkResolver = (path: string, from: string) => string | undefined;

/** The files that share a name. Most links give a name that only one file has, so the maps are made on demand. */
interface Namesakes {
  files: string[];
  byPath?: Map<string, string>;
  /** For each tail of a path, the shortest path that ends in it. */
  byTail?: Map<string, string>;
}

/** Makes a resolver over the vault's `files` that chooses as Obsidian does. */
export function linkResolver(files: readonly string[]): LinkResolver {
  const byName = new Map<string, Namesakes>();
  for (const file of files) {
    const name = pathKey(file.slice(file.lastIndexOf("/") + 1));
    const known = byName.get(name);
    if (known) known.files.push(file);
    else byName.set(name, { files: [file] });
  }
  function find(key: string, from: string): string | undefined {
    const slash = key.lastIndexOf("/");
    const namesakes = byName.get(slash < 0 ? key : key.slice(slash + 1));
    if (!namesakes || (slash < 0 && namesakes.files.length === 1)) return namesakes?.files[0];
    const byPath = namesakes.byPath ??= new Map(namesakes.files.map((file) => [pathKey(file), file]));
    const folder = pathKey(from.slice(0, from.lastIndexOf("/") + 1));
    if (key[0] === "/") return byPath.get(joinClamped("", key));
    if (/(?:^|\/)\.\.?\//.test(key)) return byPath.get(joinClamped(folder, key));
    return byPath.get(key) ?? byPath.get(folder + key) ?? (namesakes.byTail ??= tailsOf(byPath)).get(key);
  }
  return (path, from) => {
    if (path === "") return from;
    const key = pathKey(path);
    return (key.includes(".") ? find(key, from) : undefined) ?? find(`${key}.md`, from);
  };
}

function tailsOf(byPath: Map<string, string>): Map<string, string> {
  const tails = new Map<string, string>();
  for (const [key, file] of byPath) {
    for (let slash = key.indexOf("/"); slash >= 0; slash = key.indexOf("/", slash + 1)) {
      const tail = key.slice(slash + 1);
      if (file.length < (tails.get(tail)?.length ?? Infinity)) tails.set(tail, file);
    }
  }
  return tails;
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
