import { foldersAbove, splitPath } from "../../vault/vault_path.ts";

/** A path, and git's two letters for index and work tree. A folder that is untracked or ignored whole ends in `/`. */
export type StatusEntry = [path: string, code: string];

const UNTRACKED = "??";
const IGNORED = "!!";

/** What is uncommitted or ignored in a vault. */
export class GitStatus {
  readonly #codes: Map<string, string>;

  constructor(readonly entries: StatusEntry[]) {
    this.#codes = new Map(entries);
  }

  /** A file's code, or that of the innermost folder that git lists for it. Undefined if it is as committed. */
  codeOf(path: string): string | undefined {
    const candidates = [path, ...foldersAbove(path).reverse().map((folder) => `${folder}/`), ""];
    return candidates.map((candidate) => this.#codes.get(candidate)).find(Boolean);
  }

  /** Whether a commit of the path would take anything. */
  isUncommitted(path: string): boolean {
    const code = this.codeOf(path);
    return code !== undefined && !isIgnored(code);
  }
}

/** Whether an entry stands for a whole folder. The empty path is the vault itself, inside a larger repository. */
export function isFolderEntry(path: string): boolean {
  return path === "" || path.endsWith("/");
}

export function isIgnored(code: string | undefined): boolean {
  return code === IGNORED;
}

export function isUntracked(code: string | undefined): boolean {
  return code === UNTRACKED;
}

/** Whether git has never had the file. */
export function isOutsideGit(code: string): boolean {
  return isUntracked(code) || isIgnored(code);
}

export function isStaged(code: string | undefined): boolean {
  return code !== undefined && code[0] !== " " && !isOutsideGit(code);
}

/** Whether a file says what git ignores. */
export function isIgnoreFile(path: string): boolean {
  return splitPath(path).name === ".gitignore";
}
