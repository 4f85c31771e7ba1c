// The terms that a note has beside its words. Each has a mark that no query's word has, and that FTS5 keeps in a token
// because it is not ASCII. They are stored in users' indexes, so a change here needs a new version of `notes.db`.
import { pathKey } from "../../system/paths.ts";
import { fingerprint } from "../../text/fingerprint.ts";

/** A title or alias: for each word that carries meaning, its stems in either language. */
export type Name = string[][];

/** The term that a note has for linking to a name. So the index's count of it tells how well linked that name is. */
export function linkTerm(name: string): string {
  return `→${fingerprint(pathKey(name.trim()))}`;
}

/**
 * The terms that a note has for the first and the last word of a name. A prompt that holds the name holds both, and
 * far fewer names share both ends than share any one word.
 */
export function nameEndTerms(name: Name): string[] {
  if (name.length === 0) return [];
  return [...name[0].map(firstWordTerm), ...name[name.length - 1].map(lastWordTerm)];
}

/** The term for a name whose first word has this stem. */
export function firstWordTerm(stem: string): string {
  return `«${stem}`;
}

/** The term for a name whose last word has this stem. */
export function lastWordTerm(stem: string): string {
  return `${stem}»`;
}
