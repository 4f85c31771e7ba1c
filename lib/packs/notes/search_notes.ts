import { splitNote } from "../../markdown/split_note.ts";
import { contentStems } from "../../search/content_stems.ts";
import { excerpt } from "../../search/excerpt.ts";
import { type QueryTerm, weightOf } from "../../search/query_terms.ts";
import type { Database } from "../../state/database.ts";
import type { Unreadable } from "../../system/look.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readListedNote } from "../../vault/read_note.ts";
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
