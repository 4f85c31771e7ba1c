// Where the file system ignores case, `notes/a.md` is found though only `Notes/a.md` is there. An undo that took the
// two for different files would remove the one that it has just restored.
import { ifPresent, namesIn } from "../../../system/look.ts";
import { pathKey } from "../../../system/paths.ts";
import { foldersAbove, splitPath } from "../../../vault/vault_path.ts";

/** Tells such spellings apart, for the paths that an undo has under more than one. */
export class Spellings {
  readonly #byKey: Map<string, string[]>;
  readonly #listings = new Map<string, Set<string>>();

  constructor(private readonly root: string, paths: string[]) {
    this.#byKey = Map.groupBy(new Set(paths.flatMap((path) => [...foldersAbove(path), path])), pathKey);
  }

  /** Drops what it knows of the disk, after something has been renamed. */
  lookAgain(): void {
    this.#listings.clear();
  }

  /** Whether a path, or a folder above it, is on disk only in another spelling. */
  isOther(path: string): boolean {
    return [...foldersAbove(path), path].some((part) => this.#spellingInstead(part) !== undefined);
  }

  /** Gives a folder this spelling, if it has another. */
  respell(path: string): void {
    this.lookAgain();
    const present = this.#spellingInstead(path);
    if (present !== undefined) Deno.renameSync(`${this.root}/${present}`, `${this.root}/${path}`);
  }

  #spellingInstead(path: string): string | undefined {
    const spellings = this.#byKey.get(pathKey(path)) ?? [];
    if (spellings.length < 2 || this.#isListed(path)) return undefined;
    const isFound = ifPresent(() => Deno.lstatSync(`${this.root}/${path}`)) !== undefined;
    return isFound ? spellings.find((spelling) => this.#isListed(spelling)) : undefined;
  }

  #isListed(path: string): boolean {
    const { folder, name } = splitPath(path);
    const names = this.#listings.get(folder) ?? new Set(namesIn(`${this.root}/${folder}`));
    this.#listings.set(folder, names);
    return names.has(name);
  }
}
