import { memoize, pathKey } from "../system/mod.ts";
import { splitPath } from "../vault/mod.ts";

/** Finds the file that a link's path means in the note `from`. */
export type LinkResolver = (path: string, from: string) => string | undefined;

/** The files that a link's path fits. */
interface Candidates {
  /** The one that Obsidian takes. */
  file: string;
  count: number;
}

/** A file, and its path in the form in which paths are compared. */
interface KeyedFile {
  file: string;
  key: string;
}

/** Chooses among files that share a name, for a link's path and its note's folder. Both are keys. */
type Choice = (key: string, folder: string) => Candidates | undefined;

/** `./` or `../`, anywhere in a path. */
const RELATIVE_STEP = /(?:^|\/)\.\.?\//;

/** Makes a resolver over the vault's `files` that chooses as Obsidian does. */
export function linkResolver(files: readonly string[]): LinkResolver {
  const findCandidates = candidateFinder(files);
  return (path, from) => findCandidates(path, from)?.file;
}

/** As {@link linkResolver}, but it also tells how many files a link fits. */
export function candidateFinder(files: readonly string[]): (path: string, from: string) => Candidates | undefined {
  const byName = Map.groupBy(files, (file) => pathKey(fileName(file)));
  const choiceAmong = memoize(choiceOf);

  function find(key: string, from: string): Candidates | undefined {
    const name = fileName(key);
    const namesakes = byName.get(name);
    if (!namesakes) return undefined;
    // Most links give the name, or the whole path, of a file that has no namesake.
    if (namesakes.length === 1 && (key === name || key === pathKey(namesakes[0]))) {
      return { file: namesakes[0], count: 1 };
    }
    return choiceAmong(namesakes)(key, pathKey(splitPath(from).folder));
  }

  return (path, from) => {
    if (path === "") return { file: from, count: 1 };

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

function choiceOf(namesakes: string[]): Choice {
  const shortestFirst = namesakes.toSorted().sort((a, b) => a.length - b.length);
  const keyed = shortestFirst.map((file) => ({ file, key: pathKey(file) }));
  const byPath = new Map(keyed.map(({ file, key }) => [key, { file, count: 1 }]));
  const endingIn = filterByPart(keyed, (key, length) => key.slice(-length));
  const startingWithAmong = memoize((files: KeyedFile[]) => filterByPart(files, (key, length) => key.slice(0, length)));

  return (key, folder) => {
    // A path that says where it starts means one place only.
    if (key.startsWith("/")) return byPath.get(joinClamped("", key));
    if (RELATIVE_STEP.test(key)) return byPath.get(joinClamped(folder, key));
    if (byPath.has(key)) return byPath.get(key);

    // Obsidian: any other is the end of a longer path, and one anywhere below the note's folder comes first. Both
    // tests compare plain strings, not whole names.
    const fitting = endingIn(key);
    if (!fitting) return undefined;
    const [best] = startingWithAmong(fitting)(folder) ?? fitting;
    return { file: best.file, count: fitting.length };
  };
}

/**
 * Makes a search for the files whose key starts, or ends, with a text. They are grouped once for each length of text,
 * so that thousands of notes called `index` do not each look at all the others.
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
