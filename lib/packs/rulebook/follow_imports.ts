import { joinClamped } from "../../links/link_resolver.ts";
import { lineCounter } from "../../markdown/line_counter.ts";
import { type Note, parseNote } from "../../markdown/parse_note.ts";
import { blocksWith, HIDDEN, proseOf } from "../../markdown/prose.ts";
import { look, type Unreadable, valueIfPresent } from "../../system/look.ts";
import { dirname, pathBelow, resolvePath } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import { isOutOfReach } from "../../vault/follow_links.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readNamedFile } from "../../vault/read_note.ts";
import { isNote } from "../../vault/vault_path.ts";
import type { Instruction } from "./instruction.ts";

/** An `@path` in an instruction file. */
export interface Import {
  from: string;
  line: number;
  written: string;
  /** Undefined if there is no such file. */
  to: string | undefined;
}

/** A file whose imports the client loads. */
interface Importer {
  path: string;
  note: Note;
  /** Whether its `@path` may also start at the root, as in a command, skill or agent. */
  mayStartAtRoot: boolean;
}

/** An `@` at the start of a word, and the path after it. A blank in the path is written `\ `. */
const IMPORT = new RegExp(String.raw`(?<=^|[\s*_])@((?:\\ |[^\s\\*${HIDDEN}]){1,1000})`, "g");
/** A fragment, or the punctuation of the sentence that the import ends. */
const AFTER_PATH = /#.*|(?<=\w)[.,;:!?)]+$/;
/** The home folder, or a placeholder as in `@$ARGUMENTS` and `@<file>`. */
const NO_FIXED_PATH = /^~|[$<{[]/;

const RELATIVE_START = /^\.\.?\//;
const TEXT_EXTENSION = /\.(?:md|markdown|txt|json|ya?ml|toml)$/i;
const FOLDER_AND_EXTENSION = /\/.*\.[a-z]\w{0,4}$/i;

/** The imports of `files` and of all that they import. Those that leave the vault cannot be checked and are left out. */
export function followImports(vault: Vault, files: Instruction[]): { imports: Import[]; unreadable: Unreadable[] } {
  const imports: Import[] = [];
  const unreadable: Unreadable[] = [];
  const seen = new Set(files.map((file) => file.path));
  const importers = files.map(({ path, note, role }): Importer => {
    return { path, note, mayStartAtRoot: role !== "root" && role !== "rule" };
  });

  // The list grows while it is walked.
  for (const importer of importers) {
    for (const found of importsOf(vault, importer, unreadable)) {
      imports.push(found);
      const path = found.to;
      if (!path || !isNote(path) || seen.has(path)) continue;

      seen.add(path);
      const note = look(() => readInsideVault(vault, path));
      if (note.kind === "unreadable") unreadable.push({ path, error: note.error });
      if (note.kind === "found" && note.value) importers.push({ path, note: note.value, mayStartAtRoot: false });
    }
  }
  return { imports, unreadable };
}

/** The imports of one file. A path that cannot be looked up is not among them, and joins `unreadable`. */
function importsOf(vault: Vault, importer: Importer, unreadable: Unreadable[]): Import[] {
  const { root } = vault;
  const folder = dirname(`${root}/${importer.path}`);
  const imports: Import[] = [];
  for (const { written, line } of mentionsIn(importer.note)) {
    const path = pathBelow(root, resolvePath(folder, written));
    if (!path || NO_FIXED_PATH.test(written)) continue;

    try {
      let to = findPath(root, path);
      if (importer.mayStartAtRoot) to ??= findPath(root, joinClamped("", written));
      if (to || looksLikeFile(written)) imports.push({ from: importer.path, line, written, to });
    } catch (error) {
      unreadable.push({ path, error });
    }
  }
  return imports;
}

/** Each `@word` outside code. */
function mentionsIn(note: Note): { written: string; line: number }[] {
  const lineAt = lineCounter(note.text);
  const mentions = [];
  for (const block of blocksWith(note, "@")) {
    for (const match of proseOf(note, block).matchAll(IMPORT)) {
      const written = match[1].replace(AFTER_PATH, "").replaceAll("\\ ", " ");
      mentions.push({ written, line: lineAt(block.start + match.index) });
    }
  }
  return mentions;
}

/** Where no file has the name, only these are imports: `@team`, `@scope/package` and `@example.org` are prose. */
function looksLikeFile(written: string): boolean {
  return RELATIVE_START.test(written) || TEXT_EXTENSION.test(written) || FOLDER_AND_EXTENSION.test(written);
}

/** An imported note, unless a symbolic link puts it outside the vault. Throws if it cannot be read. */
function readInsideVault(vault: Vault, path: string): Note | undefined {
  if (isOutOfReach(vault, path)) return undefined;
  const text = valueIfPresent(readNamedFile(vault, path));
  return text === undefined ? undefined : parseNote(text);
}
