import { contentsAt, literalStart } from "../../shell/files_at.ts";
import { namesIn } from "../../system/look.ts";
import { readNamedFile } from "../../vault/read_note.ts";
import { foldersAbove, isTextDocument, joinPath, splitPath, type VaultRoots } from "../../vault/vault_path.ts";

/** Folders that a build clears before it makes them. */
const OUTPUT_FOLDER =
  /^(?:\.?(?:build|dist|out|output|target|coverage|cache|te?mp|venv|next)|_site|_build|.+\.egg-info)$/i;
const PROJECT_FILES = new Set([
  "package.json deno.json deno.jsonc tsconfig.json pyproject.toml setup.py setup.cfg requirements.txt Cargo.toml go.mod",
  "Makefile CMakeLists.txt meson.build pom.xml build.gradle build.gradle.kts Gemfile composer.json pubspec.yaml mix.exs",
].flatMap((line) => line.split(" ")));
/** What may stand around a folder's name in a line of .gitignore. */
const AROUND_IGNORED_NAME = /^(?:\*\*)?\/|\/\**$/g;

/** Whether a folder is called as those of builds are. */
export function isOutputName(name: string): boolean {
  return OUTPUT_FOLDER.test(name);
}

/**
 * Whether a vault path or pattern lies in what a build makes again. A name such as `Output` is not enough. Two of three
 * signs must come with it: a code project around it, git ignores it, and it holds no notes.
 */
export function isBuildOutput(vault: VaultRoots, pattern: string): boolean {
  const start = literalStart(pattern);
  const folder = [...foldersAbove(start), start].find((path) => isOutputName(splitPath(path).name));
  if (folder === undefined) return false;

  const above = ["", ...foldersAbove(folder)];
  const isInProject = namesIn(`${vault.root}/${above.at(-1)}`).some((name) => PROJECT_FILES.has(name));
  const isIgnored = above.some((parent) => ignores(vault, parent, folder));
  if (isInProject === isIgnored) return isInProject;

  const { files, unreadable } = contentsAt(vault, folder);
  return unreadable.length === 0 && !files.some(isTextDocument);
}

/** Whether the .gitignore in `parent` names a folder outright. */
function ignores(vault: VaultRoots, parent: string, folder: string): boolean {
  const file = readNamedFile(vault, joinPath(parent, ".gitignore"));
  if (file.kind !== "found") return false;

  const names = file.value.split("\n").map((line) => line.trim().replace(AROUND_IGNORED_NAME, ""));
  return names.some((name) => name === splitPath(folder).name || joinPath(parent, name) === folder);
}
