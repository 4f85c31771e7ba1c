// Exports sessions and learnings as Markdown notes.
import { stripCode } from "../../markdown/mod.ts";
import type { Messages } from "../../messages/mod.ts";
import { localDate, readText, tryTo, type Unreadable } from "../../system/mod.ts";
import { bullets, fingerprint, withoutControls } from "../../text/mod.ts";
import { type Learning, learningName, type MemoryStore } from "./store/mod.ts";
import { summarize, summaryLines } from "./summarize.ts";

/** What an export did. Notes are listed by file name. */
interface ExportResult {
  written: number;
  /** Notes that were not overwritten, because the user has edited them since the last export. */
  kept: string[];
  /** Not overwritten either, because the user may have edited them. */
  unreadable: Unreadable[];
}

interface ExportedNote {
  name: string;
  properties: Record<string, string | number>;
  body: string;
}

/** The property with the fingerprint of the rest of the note. If it no longer matches, the user has edited the note. */
const CHECKSUM_LINE = /^checksum: "(\w+)"\n/m;
/** Combining marks count as letters: Hindi and Thai write their vowels with them. */
const NO_LETTERS_OR_DIGITS = /[^\p{L}\p{M}\p{N}]+/gu;
const MAX_TITLE = 50;
const ID_LENGTH = 6;

/** Writes a note for each session and each learning. Never overwrites a note that the user has edited. */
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

/** A session as Markdown. Each message is a block quote, so that an unclosed code fence ends with its message. */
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
  } else if (existing.kind === "found" && !isUnedited(existing.value)) {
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

function isUnedited(text: string): boolean {
  return CHECKSUM_LINE.exec(text)?.[1] === fingerprint(text.replace(CHECKSUM_LINE, ""));
}

/** The start of a tag, link, embed, HTML or `%%` comment. Also matches an escaped character, so that it is skipped. */
const MARKUP_START = /\\[^]|#(?=[^\s#])|\[|<|%(?=%)/g;

/** A fence with a language, also in a list or quote. Plugins run such blocks, for example `dataviewjs`. */
const FENCE_WITH_LANGUAGE = /^([ \t>*+\-\d.)]*(?:`{3,}(?=[^`\n]*$)|~{3,}))[ \t]*(?=[^\s~])/gm;

/**
 * The text just before the character that marks a plugin's command: Dataview's `=` or `$=`, the `%` of Templater's
 * `<%`.
 */
const BEFORE_COMMAND = /(?:^[ \t>]*|`[ \t]*)(?=\$?=)|<(?=%)/gm;
/** An invisible character. Inside a command's marker, it keeps plugins from recognising the command. */
const WORD_JOINER = "\u2060";

/** Escapes chat text, so that it adds no tags or links to the vault and triggers no plugin and no terminal. */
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
    // Templater runs `<%` anywhere, even after a backslash. Dataview runs `=` only inside code.
    const isLive = lead === "<" || prose[next] !== text[next];
    return isLive ? lead + WORD_JOINER : lead;
  });
}
