import { linkIndex, mayNamePattern } from "../../links/link_index.ts";
import { splitTarget } from "../../markdown/split_target.ts";
import { LocalizedError } from "../../messages/localized_error.ts";
import type { Unreadable } from "../../system/look.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { holdsLinks, isNote, linkName } from "../../vault/vault_path.ts";
import { privacyOf } from "./privacy.ts";

/** The links to a file from others, once a line. */
interface Backlinks {
  note: string;
  links: { file: string; line: number }[];
  unreadable: Unreadable[];
}

/** Needs no index. It tries each of `names` as a link, and takes the first file found. Throws if there is none. */
export function findBacklinks(vault: Vault, names: string[]): Backlinks {
  const index = linkIndex(vault);
  const privacy = privacyOf(vault);
  const isPrivate = (path: string) =>
    privacy.hidesAnything && (isNote(path) ? !privacy.mayName(path) : privacy.hidesPath(path));
  const note = names.filter(Boolean).map((name) => index.resolve(name, "")).find((path) => path !== undefined);
  if (note === undefined || isPrivate(note)) {
    throw new LocalizedError(({ notes }) => notes.noSuchNote(names.at(-1) ?? ""));
  }

  const mayName = mayNamePattern([linkName(note)]);
  const links: Backlinks["links"] = [];
  for (const file of index.files) {
    if (file === note || !holdsLinks(file) || privacy.hidesPath(file)) continue;
    const toNote = index.read(file, mayName)?.links().filter((link) =>
      index.resolve(splitTarget(link).path, file) === note
    );
    if (!toNote?.length || isPrivate(file)) continue;
    for (const line of new Set(toNote.map((link) => link.line))) links.push({ file, line });
  }
  return { note, links, unreadable: index.unreadable.filter(({ path }) => !privacy.hidesPath(path)) };
}
