import { type Properties, readProperties } from "../../markdown/frontmatter.ts";
import { parseNote } from "../../markdown/parse_note.ts";
import type { NoteText } from "../../markdown/split_note.ts";
import { inlineTags, propertyTags, tagKey } from "../../markdown/tags.ts";
import { type OpenTask, openTasks } from "../../markdown/tasks.ts";
import { escapePattern } from "../../text/escape_pattern.ts";

/** A note's text, and what has been parsed of it so far. */
export interface NoteFacts extends NoteText {
  properties?: Properties;
  tagsInProse?: string[];
}

/** A question to a note. It parses the note only if the wanted word stands in it at all, which is rare. */
export type NoteTest = (note: NoteFacts) => boolean;

const STARTS_WITH_DAY = /^(?:\[\[)?(\d{4}-\d\d-\d\d)/;
const NUMBER_SIGN = "#".charCodeAt(0);

/** Whether a note has a tag, in its properties or its prose. */
export function hasTag(tag: string): NoteTest {
  const key = tagKey(tag);
  const inYaml = new RegExp(anySpelling(key), "i");
  const inProse = new RegExp(`#${anySpelling(key)}`, "iy");
  return (note) => {
    if (inYaml.test(note.yaml ?? "") && propertyTags(propertiesOf(note)).includes(key)) return true;
    return matchesAtNumberSign(inProse, note.text) && tagsInProseOf(note).includes(key);
  };
}

/** Whether a note's property has a value, alone or in a list, in any letter case. */
export function hasProperty(name: string, value: string): NoteTest {
  const key = folded(name);
  const wanted = folded(value);
  const inYaml = new RegExp(anySpelling(key), "i");
  return (note) => {
    if (!inYaml.test(note.yaml ?? "")) return false;
    const values = propertiesOf(note).get(key) ?? [];
    return values.some((text) => folded(text) === wanted);
  };
}

/** Whether one of some properties holds a day, or a link to its note, that is not after `day`. */
export function isDueBy(names: string[], day: string): NoteTest {
  const keys = names.map(folded);
  const inYaml = new RegExp(keys.map(anySpelling).join("|"), "i");
  return (note) => {
    if (!inYaml.test(note.yaml ?? "")) return false;
    const values = keys.flatMap((key) => propertiesOf(note).get(key) ?? []);
    return values.flatMap((value) => STARTS_WITH_DAY.exec(value)?.[1] ?? []).some((due) => due <= day);
  };
}

/** A note's open tasks; with `dueBy`, only those that are due on that day or before. */
export function tasksOf(note: NoteFacts, dueBy?: string): OpenTask[] {
  const tasks = note.text.includes("[ ]") ? openTasks(parseNote(note.text)) : [];
  return tasks.filter(({ due }) => dueBy === undefined || (due !== undefined && due <= dueBy));
}

function propertiesOf(note: NoteFacts): Properties {
  note.properties ??= readProperties(note.yaml);
  return note.properties;
}

function tagsInProseOf(note: NoteFacts): string[] {
  note.tagsInProse ??= inlineTags(parseNote(note.text));
  return note.tagsInProse;
}

/** Tries a sticky pattern at each `#`. `indexOf` runs through a note several times as fast as a pattern does. */
function matchesAtNumberSign(pattern: RegExp, text: string): boolean {
  for (let at = text.indexOf("#"); at >= 0; at = text.indexOf("#", at + 1)) {
    // Most belong to headings, where a blank or another `#` follows. No tag starts with a character up to `#`.
    if (text.charCodeAt(at + 1) <= NUMBER_SIGN) continue;
    pattern.lastIndex = at;
    if (pattern.test(text)) return true;
  }
  return false;
}

function folded(text: string): string {
  return text.trim().normalize().toLowerCase();
}

/** A pattern for a word with its accents composed or decomposed. */
function anySpelling(word: string): string {
  const spellings = new Set([word, word.normalize("NFD")]);
  return `(?:${[...spellings].map(escapePattern).join("|")})`;
}
