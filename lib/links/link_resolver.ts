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

/** `./` or `../`, anywhere in a path. */
const RELATIVE_STEP = /(?:^|\/)\.\.?\//;

/** Makes a resolver over the vault's `files` that chooses as Obsidian does. */
export function linkResolver(files: readonly string[]): LinkResolver {
  const byName = groupByName(files);

  function find(key: string, from: string): string | undefined {
    const name = fileName(key);
    const namesakes = byName.get(name);
    if (!namesakes) return undefined;
    if (name === key && namesakes.files.length === 1) return namesakes.files[0];
    return chooseAmong(namesakes, key, from);
  }

  return (path, from) => {
    if (path === "") return from;

    // Obsidian: a name with a dot is tried as it stands, and only then as that of a note.
    const key = pathKey(path);
    const asWritten = key.includes(".") ? find(key, from) : undefined;
    return asWritten ?? find(`${key}.md`, from);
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

function groupByName(files: readonly string[]): Map<string, Namesakes> {
  const byName = new Map<string, Namesakes>();
  for (const file of files) {
    const name = pathKey(fileName(file));
    const known = byName.get(name);
    if (known) known.files.push(file);
    else byName.set(name, { files: [file] });
  }
  return byName;
}

function chooseAmong(namesakes: Namesakes, key: string, from: string): string | undefined {
  namesakes.byPath ??= new Map(namesakes.files.map((file) => [pathKey(file), file]));
  const { byPath } = namesakes;
  const folder = pathKey(from.slice(0, from.lastIndexOf("/") + 1));

  // A path that says where it starts means one place only.
  if (key.startsWith("/")) return byPath.get(joinClamped("", key));
  if (RELATIVE_STEP.test(key)) return byPath.get(joinClamped(folder, key));

  // Any other is tried from the root, then from the linking note's folder, then as the end of a longer path.
  const exact = byPath.get(key) ?? byPath.get(folder + key);
  if (exact !== undefined) return exact;
  namesakes.byTail ??= shortestByTail(byPath);
  return namesakes.byTail.get(key);
}

function shortestByTail(byPath: Map<string, string>): Map<string, string> {
  const byTail = new Map<string, string>();
  for (const [key, file] of byPath) {
    for (let slash = key.indexOf("/"); slash >= 0; slash = key.indexOf("/", slash + 1)) {
      const tail = key.slice(slash + 1);
      const shortest = byTail.get(tail);
      if (shortest === undefined || file.length < shortest.length) byTail.set(tail, file);
    }
  }
  return byTail;
}

/** Unlike `basename`, this does not normalise the path, which would cost time for each link of a vault. */
function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
