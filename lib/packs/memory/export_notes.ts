import { stripCode } from "../../markdown/mod.ts";
import type { Messages } from "../../messages/mod.ts";
import { localDate, readText, tryTo, type Unreadable } from "../../system/mod.ts";
import { bullets, fingerprint, withoutControls } from "../../text/mod.ts";
import { type Learning, learningName, type MemoryStore } from "./store/mod.ts";
import { summarize, summaryLines } from "./summarize.ts";

/** What an export did. Notes go by their file names. */
interface ExportResult {
  written: number;
  /** The user has changed these since the last export. */
  kept: string[];
  /** These may have been changed too, so they are left alone as well. */
  unreadable: Unreadable[];
}

interface ExportedNote {
  name: string;
  properties: Record<string, string | number>;
  body: string;
}

/** The property that holds the fingerprint of the rest of a note, as it was written. */
const CHECKSUM_LINE = /^checksum: "(\w+)"\n/m;
/** In Hindi and Thai, marks are the vowels. */
const NO_LETTERS_OR_DIGITS = /[^\p{L}\p{M}\p{N}]+/gu;
const MAX_TITLE = 50;
const ID_LENGTH = 6;

/** Writes a note for each session and learning. One that the user has changed since is left alone, and named. */
export function exportNotes(memory: MemoryStore, folder: string, messages: Messages): ExportResult {
  const result: ExportResult = { written: 0, kept: [], unreadable: [] };
  Deno.mkdirSync(folder, { recursive: true });
  for (const id of memory.sessionIds()) writeNote(folder, sessionNote(memory, id, messages), result);
  for (const learning of memory.allLearnings().reverse()) writeNote(folder, learningNote(learning), result);
  return result;
}

function sessionNote(memory: MemoryStore, id: string, messages: Messages): ExportedNote {
  const { asked, status } = summarize(memory, id);
  const date = localDate(new Date(memory.startTimeOf(id)));
  const title = asked.replace(NO_LETTERS_OR_DIGITS, " ").slice(0, MAX_TITLE).trim();
  return {
    name: `${date} ${title} (${fingerprint(id).slice(0, ID_LENGTH)}).md`,
    properties: { type: "conversation", session: id, date, status },
    body: sessionText(memory, id, messages, asInertText),
  };
}

function learningNote({ id, category, confidence, text, at }: Learning): ExportedNote {
  return {
    name: `${learningName(id)}.md`,
    properties: { type: "learning", category, confidence, date: localDate(new Date(at)) },
    body: asInertText(text),
  };
}

function writeNote(folder: string, note: ExportedNote, result: ExportResult): void {
  const path = `${folder}/${note.name}`;
  const existing = tryTo(() => readText(path));
  if (existing.kind === "unreadable") {
    result.unreadable.push({ path: note.name, error: existing.error });
  } else if (existing.kind === "found" && !isAsWritten(existing.value)) {
    result.kept.push(note.name);
  } else {
    Deno.writeTextFileSync(path, textWithChecksum(note));
    result.written++;
  }
}

function textWithChecksum({ properties, body }: ExportedNote): string {
  const yaml = Object.entries(properties).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("");
  const rest = `${yaml}---\n\n${body}\n`;
  return `---\nchecksum: "${fingerprint(`---\n${rest}`)}"\n${rest}`;
}

function isAsWritten(text: string): boolean {
  return CHECKSUM_LINE.exec(text)?.[1] === fingerprint(text.replace(CHECKSUM_LINE, ""));
}

/** What starts a tag, a link or embed, HTML, or a comment; or else a character that is escaped already. */
const MARKUP_START = /\\[^]|#(?=[^\s#])|\[|<|%(?=%)/g;

/** A fence with a language, also in a list or quote. Plugins run the blocks of their languages, such as `dataviewjs`. */
const FENCE_WITH_LANGUAGE = /^([ \t>*+\-\d.)]*(?:`{3,}(?=[^`\n]*$)|~{3,}))[ \t]*(?=[^\s~])/gm;

/** What leads up to the spot where plugins know their commands in code: Dataview's `=` and `$=`, Templater's `<%`. */
const BEFORE_COMMAND = /(?:^[ \t>]*|`[ \t]*)(?=\$?=)|<(?=%)/gm;
/** It cannot be seen, and no plugin skips it. */
const WORD_JOINER = "\u2060";

/** A chat's text as Markdown that adds no tag or link to the vault, and that neither a plugin nor a terminal acts on. */
export function asInertText(source: string): string {
  const text = withoutControls(source).replace(FENCE_WITH_LANGUAGE, "$1text ");
  return withCommandsBroken(withMarkupEscaped(text));
}

function withMarkupEscaped(text: string): string {
  const prose = stripCode(text);
  return text.replace(MARKUP_START, (start, at) => {
    const isInCode = prose[at] !== text[at];
    return isInCode || start.startsWith("\\") ? start : `\\${start}`;
  });
}

function withCommandsBroken(text: string): string {
  const prose = stripCode(text);
  return text.replace(BEFORE_COMMAND, (lead, at) => {
    const next = at + lead.length;
    // Templater does not mind a backslash either.
    const isLive = lead === "<" || prose[next] !== text[next];
    return isLive ? lead + WORD_JOINER : lead;
  });
}

/** A session as Markdown. What was said stands in quotes, so that an unclosed fence ends with its message. */
export function sessionText(
  memory: MemoryStore,
  id: string,
  messages: Messages,
  escape = (text: string) => text,
): string {
  const summary = bullets(summaryLines(summarize(memory, id), messages).map((line) => escape(line)));
  const parts = memory.messagesOf(id).map(({ role, text }) => {
    const quote = escape(text).replace(/^/gm, "> ");
    return `## ${messages.memory.roles[role]}\n\n${quote}`;
  });
  return [summary.join("\n"), ...parts].join("\n\n");
}
