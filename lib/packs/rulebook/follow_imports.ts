import { joinClamped } from "../../links/link_resolver.ts";
import { lineCounter } from "../../markdown/line_counter.ts";
import { type Note, parseNote } from "../../markdown/parse_note.ts";
import { blocksWith, HIDDEN, proseOf } from "../../markdown/prose.ts";
import type { Unreadable } from "../../system/look.ts";
import { dirname, pathBelow, resolvePath } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import { readNote, staysInside } from "../../vault/outgoing.ts";
import { isNote } from "../../vault/vault_path.ts";

/** An `@path` in an instruction file. */
export interface Import {
  from: string;
  line: number;
  written: string;
  /** Undefined if there is no such file. */
  to: string | undefined;
}

const IMPORT = new RegExp(String.raw`(?<=^|[\s*_])@((?:\\ |[^\s\\*${HIDDEN}]){1,1000})`, "g");
/** Where no file has the name, only these are imports: `@team`, `@scope/package` and `@example.org` are prose. */
const LOOKS_LIKE_FILE = /^\.\.?\/|\.(?:md|markdown|txt|json|ya?ml|toml)$|\/.*\.[a-z]\w{0,4}$/i;

/** The imports of `files` and of all that they import. Those that leave the vault cannot be checked and are left out. */
export function followImports(
  root: string,
  files: { path: string; note: Note; fromRoot: boolean }[],
  unreadable: Unreadable[],
): Import[] {
  const imports: Import[] = [];
  const notes = new Map(files.map(({ path, note }) => [path, note]));
  const mayStartAtRoot = new Set(files.filter(({ fromRoot }) => fromRoot).map(({ path }) => path));
  for (const [from, note] of notes) {
    const lineAt = lineCounter(note.text);
    for (const block of blocksWith(note, "@")) {
      for (const match of proseOf(note, block).matchAll(IMPORT)) {
        const written = match[1].replace(/#.*|(?<=\w)[.,;:!?)]+$/, "").replaceAll("\\ ", " ");
        const path = pathBelow(root, resolvePath(dirname(`${root}/${from}`), written));
        if (!path || /^~|[$<{[]/.test(written)) continue;
        const to = findPath(root, path) ??
          (mayStartAtRoot.has(from) ? findPath(root, joinClamped("", written)) : undefined);
        if (!to && !LOOKS_LIKE_FILE.test(written)) continue;
        imports.push({ from, line: lineAt(block.start + match.index), written, to });
        if (!to || !isNote(to) || notes.has(to) || !staysInside(root, to)) continue;
        notes.set(to, parseNote(readNote(root, to, unreadable) ?? ""));
      }
    }
  }
  return imports;
}
