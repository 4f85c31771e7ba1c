import { type Properties, readProperties } from "../../markdown/frontmatter.ts";
import { parseNote } from "../../markdown/parse_note.ts";
import { type NoteText, splitNote } from "../../markdown/split_note.ts";
import { inlineTags, propertyTags, tagKey } from "../../markdown/tags.ts";
import { escapePattern } from "../../text/escape_pattern.ts";

/** A note's text, and what has been parsed of it so far. */
export interface NoteFacts extends NoteText {
  properties?: Properties;
  inline?: string[];
}

/** A question to a note. It parses the note only if the wanted word stands in it at all, which is rare. */
export type NoteTest = (note: NoteFacts) => boolean;

/** Starts the facts of a note. */
export const noteFacts: (source: string) => NoteFacts = splitNote;

/** Whether a note has a tag, in its properties or its prose. */
export function hasTag(tag: string): NoteTest {
  const key = tagKey(tag);
  const inYaml = new RegExp(anySpelling(key), "i");
  const inProse = new RegExp(`#${anySpelling(key)}`, "iy");
  function mentions(text: string): boolean {
    // `indexOf` runs through a note several times as fast as a pattern does.
    for (let at = text.indexOf("#"); at >= 0; at = text.indexOf("#", at + 1)) {
      inProse.lastIndex = at;
      if (text.charCodeAt(at + 1) > 35 && inProse.test(text)) return true;
    }
    return false;
  }
  return (note) =>
    (inYaml.test(note.yaml ?? "") && propertyTags(note.properties ??= readProperties(note.yaml)).includes(key)) ||
    (mentions(note.text) && (note.inline ??= inlineTags(parseNote(note.text))).includes(key));
}

/** Whether a note's property has a value, alone or in a list, in any letter case. */
export function hasProperty(name: string, value: string): NoteTest {
  const fold = (text: string) => text.trim().normalize().toLowerCase();
  const inYaml = new RegExp(anySpelling(fold(name)), "i");
  return (note) =>
    inYaml.test(note.yaml ?? "") &&
    ((note.properties ??= readProperties(note.yaml)).get(fold(name)) ?? []).some((text) => fold(text) === fold(value));
}

function anySpelling(word: string): string {
  return `(?:${[...new Set([word, word.normalize("NFD")])].map(escapePattern).join("|")})`;
}
