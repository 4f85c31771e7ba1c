import { isLoadable } from "../../../instructions/follow_imports.ts";
import {
  AGENTS_FOLDER,
  AUTO_LOADED_RULES,
  COMMANDS,
  ROOT_INSTRUCTIONS,
} from "../../../instructions/instruction_files.ts";
import { isAbsent } from "../../../instructions/is_absent.ts";
import { pathKey, within } from "../../../system/paths.ts";
import type { CheckResult, Problem } from "../check.ts";
import type { Instructions } from "../read_instructions.ts";

/** The places in which the client takes every `.md` file, at any depth. */
const LISTED_FOLDERS = [AUTO_LOADED_RULES, AGENTS_FOLDER, COMMANDS];
/** Markdown by another extension: Cursor's, a long one, or one that an editor has added to. */
const MARKDOWN_EXTENSION = /\.(?:md|mdc|mdx|markdown|md\.txt)$/i;
const CURSOR_RULE = /\.mdc$/i;

/** Finds root instructions, rules, agents and commands that the client passes over for the spelling of their path. */
export function checkFileNames({ vault, files, otherFiles, imports }: Instructions): CheckResult {
  const imported = new Set(imports.filter(isLoadable).map((found) => found.path));
  const paths = new Set([...files.map((file) => file.path), ...otherFiles]);
  const say = vault.messages.rulebook;

  const problems: Problem[] = [];
  for (const path of paths) {
    const wanted = imported.has(path) ? undefined : nameToLoad(vault.root, path);
    if (!wanted) continue;

    if (!paths.has(wanted)) {
      problems.push({ severity: "major", file: path, message: say.misnamed(wanted) });
    } else if (!CURSOR_RULE.test(path)) {
      // Renaming would overwrite the other file. Cursor's copy of a rule is there on purpose.
      problems.push({ severity: "minor", file: path, message: say.misnamedNamesake(wanted) });
    }
  }
  return { problems };
}

/** The path under which the client would load a file that it now passes over. */
function nameToLoad(root: string, path: string): string | undefined {
  const rootFile = ROOT_INSTRUCTIONS.find((name) => pathKey(name) === pathKey(path));
  if (rootFile) return isAbsent(root, rootFile) ? rootFile : undefined;

  const folder = LISTED_FOLDERS.find((listed) => within([listed])(path));
  if (!folder || !MARKDOWN_EXTENSION.test(path)) return undefined;
  const wanted = folder + path.slice(folder.length).replace(MARKDOWN_EXTENSION, ".md");
  // The client asks the file system for the folder, but compares the extension itself.
  return path.endsWith(".md") && !isAbsent(root, wanted) ? undefined : wanted;
}
