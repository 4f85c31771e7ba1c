import type { Database } from "../../state/database.ts";
import { localDate } from "../../system/local_date.ts";
import { oneLine } from "../../text/one_line.ts";
import { promptKind } from "../../text/prompt_kind.ts";
import type { Say } from "../../vault/outgoing.ts";
import type { Message } from "./memory_format.ts";

/** A session at a glance. It is drawn from the messages when asked for, so it is always current. */
export interface Summary {
  id: string;
  date: string;
  status: "open" | "closed";
  turns: number;
  asked: string;
  lastAsked: string;
  outcome: string;
  files: string[];
}

/** Makes sure that a session is known. With `status`, opens or closes it, unless a later event has spoken already. */
export function noteSession(db: Database, id: string, at: number, status?: Summary["status"]): void {
  db.run("INSERT OR IGNORE INTO sessions (id, open, changed_at) VALUES (?, 1, 0)", id);
  if (status) {
    db.run(
      "UPDATE sessions SET open = ?1, changed_at = ?2 WHERE id = ?3 AND changed_at <= ?2",
      Number(status === "open"),
      at,
      id,
    );
  }
}

/** The ids of the sessions in which something was said, the latest first. */
export function sessionIds(db: Database): string[] {
  return db.all<{ id: string }>(
    `SELECT id FROM (
       SELECT id, (SELECT at FROM messages WHERE id = (
         SELECT max(id) FROM messages WHERE session = sessions.id AND role IN ('prompt', 'answer'))) AS at
       FROM sessions)
     WHERE at IS NOT NULL ORDER BY at DESC`,
  ).map(({ id }) => id);
}

/** A session's messages in their order. */
export function messagesOf(db: Database, session: string): Message[] {
  return db.all<Message>("SELECT * FROM messages WHERE session = ? AND text != '' ORDER BY turn, id", session);
}

/** What was asked in a session, what came of it, and which files it changed. */
export function summarize(db: Database, id: string): Summary {
  const edge = (role: string, order: "ASC" | "DESC") =>
    db.all<Message>(
      `SELECT * FROM messages WHERE session = ? AND role = ? AND text != '' ORDER BY id ${order} LIMIT 3`,
      id,
      role,
    );
  const [[first], prompts, answers] = [edge("prompt", "ASC"), edge("prompt", "DESC"), edge("answer", "DESC")];
  const last = prompts.find(({ text }) => promptKind(text) !== "assent") ?? prompts[0];
  // "Yes" may be answered by the real work, but "thanks" only by a courtesy.
  const thanks = prompts.filter(({ text }) => promptKind(text) === "assent" && /thank|thx|dank|спасибо/i.test(text));
  const answer = answers.find(({ turn }) => !thanks.some((prompt) => prompt.turn === turn)) ?? answers[0];
  const brief = (message?: Message) => oneLine(message?.text.replace(/\s+/g, " ") ?? "", 300);
  return {
    id,
    date: localDate(new Date(Math.max(last?.at ?? 0, answer?.at ?? 0))),
    status: db.get<{ open: number }>("SELECT open FROM sessions WHERE id = ?", id)?.open ? "open" : "closed",
    turns: db.get<{ n: number }>("SELECT count(*) AS n FROM messages WHERE session = ? AND role = 'prompt'", id)?.n ??
      0,
    asked: brief(first),
    lastAsked: last?.id === first?.id ? "" : brief(last),
    outcome: brief(answer),
    files: db.all<Message>("SELECT DISTINCT text FROM messages WHERE session = ? AND role = 'file' ORDER BY id", id)
      .map(({ text }) => text),
  };
}

/** A summary in words. */
export function summaryLines({ asked, lastAsked, outcome, files }: Summary, say: Say = (english) => english): string[] {
  return [
    [say("Asked", "Gefragt"), asked],
    [say("Last asked", "Zuletzt gefragt"), lastAsked],
    [say("Last answer", "Letzte Antwort"), outcome],
    [`${say("Files", "Dateien")} (${files.length})`, files.join(", ")],
  ].filter(([, text]) => text).map(([label, text]) => `${label}: ${text}`);
}
