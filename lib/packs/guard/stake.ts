import { linkIndex } from "../../links/link_index.ts";
import { splitTarget } from "../../markdown/split_target.ts";
import { filesAt } from "../../shell/files_at.ts";
import { spell } from "../../shell/words.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { statOf } from "../../vault/outgoing.ts";
import { isNote, isVisible } from "../../vault/vault_path.ts";

/** What deleting these paths would cost: "214 notes in Projects/, linked from 37 others". */
export function describeStake(vault: Vault, patterns: string[], { atMost }: { atMost: boolean }): string {
  const { root, say } = vault;
  const files = new Set(patterns.flatMap((pattern) => filesAt(root, pattern)));
  const shown = patterns.slice(0, 3).map((path) =>
    path === "" ? "./" : spell(path) + (statOf(`${root}/${path}`)?.isDirectory ? "/" : "")
  );
  const where = shown.join(", ") + (patterns.length > 3 ? ", …" : "");
  if (files.size === 0) return say(`whatever is in ${where}`, `alles in ${where}`);
  const notes = [...files].filter(isNote).length;
  const others = files.size - notes;
  const what = [
    notes > 0 && (notes === 1 ? say("1 note", "1 Notiz") : say(`${notes} notes`, `${notes} Notizen`)),
    others > 0 && (others === 1 ? say("1 file", "1 Datei") : say(`${others} files`, `${others} Dateien`)),
  ].filter(Boolean).join(say(" and ", " und "));
  const linking = [...files].some(isVisible) ? countLinking(vault, files) : 0;
  const linked = say(`, linked from ${linking} other${linking === 1 ? "" : "s"}`, `, verlinkt von ${linking} anderen`);
  return `${atMost ? say("up to ", "bis zu ") : ""}${what} in ${where}${linking > 0 ? linked : ""}`;
}

function countLinking(vault: Vault, files: Set<string>): number {
  const index = linkIndex(vault);
  return index.files.filter((path) => {
    const note = isNote(path) && !files.has(path) ? index.read(path) : undefined;
    return note && index.linksOf(note).some((link) => files.has(index.resolve(splitTarget(link).path, path) ?? ""));
  }).length;
}
