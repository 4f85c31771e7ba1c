// Tells a real link or import from an example that only shows how to write one, such as `[[Note Name]]`.
import { basename } from "../system/mod.ts";

/** A variable, a bracket, a wildcard, an ellipsis, the home folder, a date's format, or a made-up folder. */
const PLACEHOLDER = /[$<{[*…]|\.\.\.|^~|YYYY|\b(?:path\/to|pfad\/zu[mr]?)\//;

const EXTENSION_OR_FRAGMENT = /(?:\.[a-z\d]+)?(?:#.*)?$/;
/** Such as "Project Name", "filename" and "Notiztitel". */
const DESCRIBES_A_NAME = /(?:[ _-]|^(?:file|note|page|datei|notiz|projekt))(?:name|title|titel)$/;
/** Words from which people make up names for examples, as in `[[my note]]` and `[[foo]]`. */
const GENERIC_WORDS = new Set([
  "wiki wikilink wikilinks link links backlink backlinks note file page document image picture screenshot name title",
  "person project topic concept example foo bar my your some other another related existing new target",
  "notiz datei seite bild titel projekt thema beispiel meine deine andere neue",
].flatMap((line) => line.split(" ")));

/** As in "Note A" and "image-1". */
const COUNTER = /[ _-][a-z\d]$/;

const POINTER = /\b(?:see|read|follow|consult|siehe|lies|befolge|beachte)(?: also| auch)?:? !?$/i;

/** Whether a path has a placeholder, as in `Daily/YYYY-MM-DD` or `<name>.md`, and so cannot be looked up. */
export function hasPlaceholder(path: string): boolean {
  return PLACEHOLDER.test(path);
}

/** Whether a path has a name that people make up for an example, as `image.png` and `Projects/Project Name` do. */
export function hasGenericName(path: string): boolean {
  const name = basename(path).toLowerCase().replace(EXTENSION_OR_FRAGMENT, "");
  if (DESCRIBES_A_NAME.test(name)) return true;
  // In a folder, such a name is often real, as in `Templates/Person`.
  return !path.includes("/") && name.replace(COUNTER, "").split(/[ _-]/).every((word) => GENERIC_WORDS.has(word));
}

/** Whether a text ends in a word that sends the reader to what follows, such as "see". */
export function endsInPointer(text: string): boolean {
  return POINTER.test(text);
}
