// The hooks also run in repositories of code, and many vaults are repositories. There, not all Markdown is for Obsidian.
import { matchGlobs, memoize, once, tryTo } from "../system/mod.ts";
import { mainCheckout, readNamedFile, splitPath, type VaultRoots } from "../vault/mod.ts";

/** What is different about a vault, or a part of it, that is code. */
export interface CodeProject {
  /** Whether a file is a tool's, such as the README of an installed package. */
  isGenerated(path: string): boolean;
  /** Whether a note is read on GitHub or the like, where `#first-steps` finds the heading "First steps". */
  isReadOnTheWeb(path: string): boolean;
}

const PROJECT_FILES = [".git", ".gitignore", "package.json", "deno.json", "pyproject.toml", "Cargo.toml", "go.mod"];
const TOOL_FOLDER = /(?:^|\/)(?:v?env|vendor|target|build|dist|site-packages)(?:\/|$)/i;
const REPOSITORY_PAGE = /(?:^|\/)(?:readme|contributing|changelog)\.md$/i;

/** Looks at the root of a vault when it is first asked. One that Obsidian has opened is no code project. */
export function codeProject(vault: VaultRoots): CodeProject {
  const has = (name: string) => tryTo(() => Deno.lstatSync(`${mainCheckout(vault).root}/${name}`)).kind !== "absent";
  const isCode = once(() => !has(".obsidian") && PROJECT_FILES.some(has));
  const ignoredByGit = once(() => gitIgnoreTest(vault));
  // People also keep their diary out of git, and its links matter.
  const isGeneratedFolder = memoize((folder) => (isCode() || TOOL_FOLDER.test(folder)) && ignoredByGit()(folder));

  return {
    isGenerated: (path) => path.includes("/") && isGeneratedFolder(splitPath(path).folder),
    isReadOnTheWeb: (path) => isCode() || REPOSITORY_PAGE.test(path),
  };
}

/** Makes a test of folders against the root's `.gitignore`. Where it errs, more is checked rather than less. */
function gitIgnoreTest(vault: VaultRoots): (folder: string) => boolean {
  const text = readNamedFile(vault, ".gitignore");
  const lines = text.kind === "found" ? text.value.split("\n").map((line) => line.trim()) : [];
  // git: a pattern with no slash before its end holds at any depth.
  const globsOf = (patterns: string[]) => matchGlobs(patterns.map((line) => /\/./.test(line) ? line : `**/${line}`));

  const isIgnored = globsOf(lines.filter((line) => /^[^#!]/.test(line)));
  const isTakenBack = globsOf(lines.filter((line) => /^!./.test(line)).map((line) => line.slice(1)));
  return (folder) => isIgnored(folder) && !isTakenBack(folder);
}
