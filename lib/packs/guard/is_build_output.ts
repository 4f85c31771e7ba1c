import { contentsAt } from "../../shell/files_at.ts";
import { hasAnyDepth, hasUnknown, isLiteral, lastName, withoutFilter } from "../../shell/words.ts";
import { namesIn } from "../../system/look.ts";
import { readNamedFile } from "../../vault/read_note.ts";
import { foldersAbove, isTextDocument, joinPath, splitPath, type VaultRoots } from "../../vault/vault_path.ts";
import { VaultFiles } from "./vault_files.ts";

/** Folders that a build clears before it makes them. */
const OUTPUT_NAMES = [
  "build dist out output target coverage cache tmp temp venv next _site _build",
  "htmlcov test-results playwright-report .turbo .nuxt .svelte-kit .parcel-cache .tox .gradle",
].flatMap((line) => line.split(" "));
const PYTHON_METADATA = ".egg-info";
/** Output only beside a project file of .NET. Elsewhere `bin` holds scripts. */
const DOTNET_OUTPUT_NAMES = ["bin", "obj"];
const DOTNET_PROJECT_FILE = /\.(?:cs|fs|vb)proj$/;
const PROJECT_FILES = new Set([
  "package.json deno.json deno.jsonc tsconfig.json pyproject.toml setup.py setup.cfg requirements.txt Cargo.toml go.mod",
  "Makefile CMakeLists.txt meson.build pom.xml build.gradle build.gradle.kts Gemfile composer.json pubspec.yaml mix.exs",
].flatMap((line) => line.split(" ")));
/** What may stand around a folder's name in a line of .gitignore. */
const AROUND_IGNORED_NAME = /^(?:\*\*)?\/|\/\**$/g;

/** Whether a folder is called as those of builds are. */
export function isOutputName(name: string): boolean {
  const key = name.toLowerCase();
  return OUTPUT_NAMES.includes(key) || OUTPUT_NAMES.includes(key.replace(/^\./, "")) || key.endsWith(PYTHON_METADATA);
}

/**
 * Whether a vault path or pattern lies in what a build makes again. A name such as `Output` is not enough. Two of three
 * signs must come with it: a code project around it, git ignores it, and it holds no notes.
 */
export function isBuildOutput(vault: VaultRoots, pattern: string): boolean {
  const path = withoutFilter(pattern);
  const output = [...foldersAbove(path), path].find((folder) => {
    const name = lastName(folder);
    return isOutputName(name) || DOTNET_OUTPUT_NAMES.includes(name);
  });
  if (output === undefined || hasUnknown(output)) return false;
  if (isLiteral(output)) return isOutputFolder(vault, output);

  // A search at any depth finds hidden folders, which the walk through the vault does not.
  if (hasAnyDepth(output) && lastName(output).startsWith(".")) return false;
  return new VaultFiles(vault.root).matching(output).every((match) => isOutputFolder(vault, match.path));
}

function isOutputFolder(vault: VaultRoots, folder: string): boolean {
  const above = ["", ...foldersAbove(folder)];
  const beside = namesIn(`${vault.root}/${above.at(-1)}`);
  const isInDotnetProject = beside.some((name) => DOTNET_PROJECT_FILE.test(name));
  if (DOTNET_OUTPUT_NAMES.includes(lastName(folder)) && !isInDotnetProject) return false;

  const isInProject = isInDotnetProject || beside.some((name) => PROJECT_FILES.has(name));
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
