// Bash splits a word where an unquoted value has a blank, once the whole word is put together. Until then two
// private-use characters stand in it, after those of words.ts. They never leave this folder.
import type { Scope } from "../scope.ts";
import { isLiteral, withWildcards } from "../words.ts";

const FIELD_BREAK = "\uE006";
const EMPTY_QUOTES = "\uE007";
const DEFAULT_SEPARATORS = " \t\n";

/** A value as it stands outside quotes, where its wildcards count and the characters of IFS split it. */
export function asUnquoted(value: string, scope: Scope): string {
  const ifs = scope.variables.get("IFS")?.[0];
  const separators = ifs !== undefined && isLiteral(ifs) ? ifs : DEFAULT_SEPARATORS;

  let marked = withWildcards(value);
  for (const separator of new Set(separators)) marked = marked.replaceAll(separator, FIELD_BREAK);
  return marked;
}

/** Quoted text. Even if it is empty it makes a word, which an empty value does not. */
export function keptWhenEmpty(text: string): string {
  return text === "" ? EMPTY_QUOTES : text;
}

/** The words into which an expanded word falls. */
export function splitFields(word: string): string[] {
  return word.split(FIELD_BREAK).filter(Boolean).map(withoutFieldMarks);
}

/** An expanded word that is not to be split. */
export function withoutFieldMarks(word: string): string {
  return word.replaceAll(EMPTY_QUOTES, "").replaceAll(FIELD_BREAK, " ");
}
