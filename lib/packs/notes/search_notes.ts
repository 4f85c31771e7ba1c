import { linkIndex, mayNamePattern } from "../../links/mod.ts";
import { splitNote, splitTarget } from "../../markdown/mod.ts";
import { LocalizedError } from "../../messages/mod.ts";
import { contentStems, excerpt, type QueryTerm, weightOf } from "../../search/mod.ts";
import type { Database } from "../../state/mod.ts";
import type { Unreadable } from "../../system/mod.ts";
import { holdsLinks, isNote, linkName, readListedNote, type Vault } from "../../vault/mod.ts";
import { privacyOf } from "./privacy.ts";
import { rankNotes } from "./rank_notes.ts";
import { refreshIndex } from "./refresh_index.ts";

/** A note that fits a query, and its line that fits best. */
interface NoteHit {
  path: string;
  line: number;
  text: string;
}

/** Brings the index up to date, and gives the best notes. */
export function searchNotes(
  db: Database,
  vault: Vault,
  query: string,
  limit: number,
): { hits: NoteHit[]; unreadable: Unreadable[] } {
  const { unreadable } = refreshIndex(db, vault);
  const hits: NoteHit[] = [];
  for (const { path, found } of rankNotes(db, query, limit).slice(0, limit)) {
    const text = readListedNote(vault, path);
    if (text.kind === "unreadable") unreadable.push({ path, error: text.error });
    if (text.kind === "found") hits.push({ path, ...bestLine(text.value, found) });
  }
  return { hits, unreadable };
}

/** The first of the lines in which the terms weigh most. If only the title has them, it is the first line of text. */
function bestLine(source: string, found: QueryTerm[]): { line: number; text: string } {
  const { text, bodyStart } = splitNote(source);
  const lines = text.split("\n");
  const firstOfBody = text.slice(0, bodyStart).split("\n").length - 1;
  const firstOfText = lines.findIndex((line, index) => index >= firstOfBody && line.trim() !== "");

  let best = { index: Math.max(0, firstOfText), weight: 0 };
  const mostWeight = weightOf(found);
  for (let index = 0; index < lines.length && best.weight < mostWeight; index++) {
    const stems = contentStems(lines[index]);
    const weight = weightOf(found.filter((term) => term.stems.some((stem) => stems.includes(stem))));
    if (weight > best.weight) best = { index, weight };
  }
  return { line: best.index + 1, text: excerpt(lines[best.index], found) };
}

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
