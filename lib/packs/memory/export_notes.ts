import { stripCode } from "../../markdown/strip_code.ts";
import type { Database } from "../../state/database.ts";
import { localDate } from "../../system/local_date.ts";
import { ifPresent } from "../../system/look.ts";
import { readText } from "../../system/read_text.ts";
import { fingerprint } from "../../text/fingerprint.ts";
import { learningName } from "./learnings.ts";
import type { Learning, Message } from "./memory_format.ts";
import { messagesOf, sessionIds, summarize, summaryLines } from "./sessions.ts";

const TITLES: Record<Message["role"], string> = {
  prompt: "User",
  answer: "Agent",
  file: "Changed",
  snapshot: "Snapshot before compaction",
  compaction: "The client's summary",
};
const CHECKSUM = /^checksum: "(\w+)"\n/m;

/** A session as Markdown. What was said stands in quotes, so that an unclosed fence ends with its message. */
export function sessionText(db: Database, id: string, escape = (text: string) => text): string {
  return [
    summaryLines(summarize(db, id)).map((line) => `- ${escape(line)}`).join("\n"),
    ...messagesOf(db, id).map(({ role, text }) => `## ${TITLES[role]}\n\n${escape(text).replace(/^/gm, "> ")}`),
  ].join("\n\n");
}

/** Writes a note for each session and learning. One that the user has changed since is left alone, and named. */
export function exportNotes(db: Database, folder: string): { written: number; kept: string[] } {
  const result = { written: 0, kept: [] as string[] };
  function write(name: string, properties: Record<string, string | number>, body: string): void {
    const yaml = Object.entries(properties).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("");
    const text = `---\n${yaml}---\n\n${body}\n`;
    const old = ifPresent(() => readText(`${folder}/${name}.md`));
    if (old !== undefined && CHECKSUM.exec(old)?.[1] !== fingerprint(old.replace(CHECKSUM, ""))) {
      result.kept.push(`${name}.md`);
    } else {
      Deno.writeTextFileSync(`${folder}/${name}.md`, text.replace("\n", `\nchecksum: "${fingerprint(text)}"\n`));
      result.written++;
    }
  }
  Deno.mkdirSync(folder, { recursive: true });
  for (const id of sessionIds(db)) {
    const { asked, status } = summarize(db, id);
    const date = localDate(
      new Date(db.get<Message>("SELECT min(at) AS at FROM messages WHERE session = ?", id)?.at ?? 0),
    );
    const title = asked.replace(/[^\p{L}\p{N}]+/gu, " ").slice(0, 50).trim();
    write(
      `${date} ${title} (${fingerprint(id).slice(0, 6)})`,
      { type: "conversation", session: id, date, status },
      sessionText(db, id, inert),
    );
  }
  for (const { id, category, confidence, text, at } of db.all<Learning>("SELECT * FROM learnings")) {
    write(learningName(id), { type: "learning", category, confidence, date: localDate(new Date(at)) }, inert(text));
  }
  return result;
}

/** Escapes what Obsidian would take for a tag, link, embed or HTML: a chat must not fill the vault's lists. */
function inert(text: string): string {
  const prose = stripCode(text);
  return text.replace(
    /#(?=[^\s#])|[[<]|%(?=%)/g,
    (char, at) => prose[at] === char && text[at - 1] !== "\\" ? `\\${char}` : char,
  );
}
