// Finds the file that a link's path means, by Obsidian's rules.

import { memoize, pathKey } from "../system/mod.ts";
import { splitPath } from "../vault/mod.ts";

/** Finds the file that a link's path means in the note `from`. */
export type LinkResolver = (path: string, from: string) => string | undefined;

/** The files that a link's path matches. */
interface Candidates {
  /** The file that Obsidian opens. */
  file: string;
  count: number;
}

/** A file, and its path in the form in which paths are compared. */
interface KeyedFile {
  file: string;
  key: string;
}

/** Chooses among files with the same name. Takes the `pathKey` of the link's path and of the linking note's folder. */
type Chooser = (key: string, folder: string) => Candidates | undefined;

/** `./` or `../`, anywhere in a path. */
const RELATIVE_STEP = /(?:^|\/)\.\.?\//;

/** Makes a resolver over the vault's `files` that chooses as Obsidian does. */
export function linkResolver(files: readonly string[]): LinkResolver {
  const findCandidates = candidateFinder(files);
  return (path, from) => findCandidates(path, from)?.file;
}

/** Like {@link linkResolver}, but also tells how many files a link matches. */
export function candidateFinder(files: readonly string[]): (path: string, from: string) => Candidates | undefined {
  const byName = Map.groupBy(files, (file) => pathKey(fileName(file)));
  const chooserAmong = memoize(chooserFor);

  function find(key: string, from: string): Candidates | undefined {
    const name = fileName(key);
    const namesakes = byName.get(name);
    if (!namesakes) return undefined;
    // Most links give the name or the whole path of a file whose name is unique.
    if (namesakes.length === 1 && (key === name || key === pathKey(namesakes[0]))) {
      return { file: namesakes[0], count: 1 };
    }
    return chooserAmong(namesakes)(key, pathKey(splitPath(from).folder));
  }

  return (path, from) => {
    if (path === "") return { file: from, count: 1 };

    // Obsidian: a name with a dot is first tried as written, and then with `.md` added.
    const key = pathKey(path);
    const asWritten = key.includes(".") ? find(key, from) : undefined;
    return asWritten ?? find(`${key}.md`, from);
  };
}

/** Joins `path` to a folder of the vault. `..` stops at the root. */
export function joinClamped(folder: string, path: string): string {
  const names: string[] = [];
  for (const name of `${folder}/${path}`.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/");
}

function chooserFor(namesakes: string[]): Chooser {
  const shortestFirst = namesakes.toSorted().sort((a, b) => a.length - b.length);
  const keyed = shortestFirst.map((file) => ({ file, key: pathKey(file) }));
  const byPath = new Map(keyed.map(({ file, key }) => [key, { file, count: 1 }]));
  const endingIn = filterByPart(keyed, (key, length) => key.slice(-length));
  const startingWithAmong = memoize((files: KeyedFile[]) => filterByPart(files, (key, length) => key.slice(0, length)));

  return (key, folder) => {
    // An absolute or explicitly relative path means exactly one place.
    if (key.startsWith("/")) return byPath.get(joinClamped("", key));
    if (RELATIVE_STEP.test(key)) return byPath.get(joinClamped(folder, key));
    if (byPath.has(key)) return byPath.get(key);

    // Obsidian: any other path matches the end of a longer path, and files below the note's folder are preferred. Both
    // tests compare plain strings, not whole names.
    const fitting = endingIn(key);
    if (!fitting) return undefined;
    const [best] = startingWithAmong(fitting)(folder) ?? fitting;
    return { file: best.file, count: fitting.length };
  };
}

/**
 * Makes a search for the files whose key starts, or ends, with a text. The files are grouped once for each length of
 * text, which avoids quadratic time when thousands of notes are called `index`.
 */
function filterByPart(
  files: KeyedFile[],
  partOf: (key: string, length: number) => string,
): (text: string) => KeyedFile[] | undefined {
  const groupsOf = memoize((length: number) => Map.groupBy(files, ({ key }) => partOf(key, length)));
  return (text) => groupsOf(text.length).get(text);
}

/** Unlike `basename`, this does not normalise the path, which would cost time for each link of a vault. */
function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
