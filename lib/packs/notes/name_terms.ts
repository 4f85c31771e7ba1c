// The terms that a note has beside its words. No query has such a word.
import { pathKey } from "../../system/paths.ts";
import { fingerprint } from "../../text/fingerprint.ts";

/** A title or alias: for each word that carries meaning, its stems in either language. */
export type Name = string[][];

/** The term that a note has for linking to a name. So the index's count of it tells how well linked that name is. */
export function linkTerm(name: string): string {
  return `→${fingerprint(pathKey(name.trim()))}`;
}

/** The term that a note has for each stem in its title or an alias. */
export function nameTerm(stem: string): string {
  return `§${stem}`;
}
