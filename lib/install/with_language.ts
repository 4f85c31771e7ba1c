import { isDeepStrictEqual } from "node:util";
import { CONFIG_FILE } from "../config/config_file.ts";
import { parseYaml } from "../markdown/yaml.ts";
import type { MessageLanguage } from "../messages/languages.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { asFields } from "../system/json_fields.ts";
import { applySplices, type Splice } from "../text/splices.ts";

/** The key with its value, in block or flow style, with or without quotes. */
const LANGUAGE_SETTING = /(["']?language["']?[ \t]*:)[ \t]*["']?\w*["']?/g;
/** The start of the first line that holds a key, with its indentation. */
const FIRST_KEY = /^([ \t]*)(?=["']?\w)/m;
const OPENING_BRACE = /\{/g;
/** More such places than this stand in comments only in a file that is made to be slow. */
const MAX_PLACES = 20;

/** A config's text with a language, and all else as it was. Throws if it is not valid, or no small edit would do. */
export function withLanguage(source: string, language: MessageLanguage): string {
  const byteOrderMark = source.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = source.slice(byteOrderMark.length);
  const before = parseYaml(text);
  const wanted = before.error === undefined ? { value: { ...asFields(before.value), language } } : undefined;

  // YAML has many styles. Trying each edit and parsing the result is plainer than telling them apart.
  const edited = possibleEdits(text, language)
    .map((splice) => applySplices(text, [splice]))
    .find((candidate) => isDeepStrictEqual(parseYaml(candidate), wanted));
  if (edited === undefined) {
    throw new LocalizedError((messages) => messages.install.cannotSetLanguage(CONFIG_FILE, language));
  }
  return byteOrderMark + edited;
}

function possibleEdits(text: string, language: MessageLanguage): Splice[] {
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const setting = `language: ${language}`;
  const placesOf = (pattern: RegExp) => [...text.matchAll(pattern).take(MAX_PLACES)];
  const insertion = (offset: number, inserted: string) => ({ start: offset, end: offset, text: inserted });
  const endsInLine = text !== "" && !text.endsWith("\n");
  const firstKey = FIRST_KEY.exec(text);

  return [
    ...placesOf(LANGUAGE_SETTING).map((match) => ({
      start: match.index,
      end: match.index + match[0].length,
      text: `${match[1]} ${language}`,
    })),
    insertion(text.length, `${endsInLine ? lineEnd : ""}${setting}${lineEnd}`),
    ...placesOf(OPENING_BRACE).map((match) => insertion(match.index + 1, ` ${setting},`)),
    ...firstKey ? [insertion(firstKey.index, `${firstKey[1]}${setting}${lineEnd}`)] : [],
  ];
}
