// The terms that a note has beside its words. No query has such a word.
import { pathKey } from "../../system/paths.ts";
import { fingerprint } from "../../text/fingerprint.ts";

/** A title or alias: for each word that carries meaning, its stems in either language. */
export type Name = string[][];

/** The term that a note has for linking to a name. So the index's count of it tells how well linked that name is. */
export function linkTerm(name: string): string {
  return `→${fingerprint(pathKey(name.trim()))}`;
}

/** The terms that a note has for the first and the last word of a name. A text that holds the name holds both. */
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
