import { readLinks } from "../../../markdown/links.ts";
import { type Note, parseNote } from "../../../markdown/parse_note.ts";
import { splitTarget } from "../../../markdown/split_target.ts";
import { basename, pathKey } from "../../../system/paths.ts";
import { readNote } from "../../../vault/outgoing.ts";
import { isNote } from "../../../vault/vault_path.ts";
import { isAutoLoaded, type Layer, type Problem } from "../read_layer.ts";

/** Rulebook files that the agent cannot come across: nothing loads them, links to them or names them. */
export function orphans({ files, imports, index, vault: { root, say } }: Layer): Problem[] {
  const unseen = new Set(
    files.filter(({ role, path }) => role === "rule" && !isAutoLoaded(path)).map(({ path }) => path),
  );
  for (const { to } of imports) if (to) unseen.delete(to);
  function followLinks(from: string, note: Note): void {
    for (const link of readLinks(note)) {
      const to = index.resolve(splitTarget(link).path, from);
      if (to && to !== from) unseen.delete(to);
    }
  }

  for (const { path, note } of files) {
    followLinks(path, note);
    // An instruction that names a file, in a code span for one, sends the agent there.
    const text = pathKey(note.text);
    for (const rule of unseen) if (rule !== path && names(text, pathKey(basename(rule)))) unseen.delete(rule);
  }
  for (const path of index.files.filter(isNote)) {
    if (unseen.size === 0) break;
    followLinks(path, parseNote(readNote(root, path, []) ?? ""));
  }
  const message = say("nothing loads or links to this file", "nichts lädt oder verlinkt diese Datei");
  return [...unseen].map((file) => ({ severity: "minor", file, message }));
}

function names(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/[\p{L}\p{N}_-]/u.test(text[at - 1] ?? "")) return true;
  }
  return false;
}
