import type { Messages } from "../../messages/en.ts";
import { localDate } from "../../system/local_date.ts";
import { look, type Unreadable } from "../../system/look.ts";
import { readText } from "../../system/read_text.ts";
import { fingerprint } from "../../text/fingerprint.ts";
import { asInertText } from "./as_inert_text.ts";
import { sessionText } from "./session_text.ts";
import type { Learning } from "./store/learnings.ts";
import type { MemoryStore } from "./store/memory_store.ts";
import { learningName } from "./store/sources.ts";
import { summarize } from "./summarize.ts";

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
  const existing = look(() => readText(path));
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
