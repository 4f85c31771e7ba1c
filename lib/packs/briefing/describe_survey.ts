import type { Messages } from "../../messages/en.ts";
import { localDate } from "../../system/local_date.ts";
import { nativePath } from "../../system/native_path.ts";
import { bullets, type Section } from "../../text/fit_context.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { type Handover, isHandoverFile } from "./handover.ts";
import { DAILY_NOTE } from "./items.ts";
import type { ItemResult, Survey } from "./survey.ts";

/** The briefing's text. */
export function describeSurvey(vault: Vault, now: Date, found: Survey): Section[] {
  const { root, messages } = vault;
  const { items, handover, lastLog, unreadable } = found;
  const sections: Section[] = [{ head: messages.briefing.heading(nativePath(root), localDate(now)) }];

  const isInOrder = (item: ItemResult) =>
    item.notes.length === 0 && item.error === undefined && item.missing === undefined;
  const inUse = items.filter((item) => item.applies && !item.unused);
  sections.push(...inUse.filter((item) => !isInOrder(item)).map((item) => describeItem(item, messages)));
  const empty = inUse.filter(isInOrder).map(({ title }) => messages.briefing.count(title, 0));
  if (empty.length > 0) sections.push({ head: empty.join("; ") });

  const quoted = ({ lines }: Handover) => lines.map((line) => `> ${line}`);
  if (handover) {
    sections.push({ head: messages.briefing.handover(handover.file, handover.time), lines: quoted(handover) });
  }
  if (lastLog) sections.push({ head: messages.briefing.lastLog(lastLog.file), lines: quoted(lastLog) });
  if (unreadable.length > 0) {
    const files = unreadable.map(({ path, reason }) => `${path} (${reason})`);
    sections.push({ head: messages.briefing.unreadable(files.length), lines: bullets(files) });
  }
  return sections;
}

/** The parts of the briefing that failed, for the user. A single unreadable note is only named in the briefing. */
export function describeFailures({ items, unreadable }: Survey, messages: Messages): string[] {
  const failedItems = items.filter((item) => item.error);
  const handovers = unreadable.filter(({ path }) => isHandoverFile(path));
  return [
    ...failedItems.map((item) => describeItem(item, messages).head),
    ...handovers.map(({ path, reason }) => messages.briefing.handoverNotRead(path, reason)),
  ];
}

function describeItem(item: ItemResult, messages: Messages): Section {
  const { title, notes, tasks, error } = item;
  const entries = tasks?.map(({ file, line, text }) => `${file}:${line}: ${text}`) ?? notes;
  const lines = bullets(entries);
  if (error && entries.length === 0) return { head: messages.briefing.notChecked(title, error) };
  if (error) return { head: messages.briefing.partlyChecked(title, entries.length, error), lines };

  const isOneDailyNote = item.id === DAILY_NOTE && !tasks && (item.missing !== undefined || notes.length === 1);
  if (isOneDailyNote) return { head: describeDailyNote(item, messages) };
  return { head: messages.briefing.count(title, entries.length), lines };
}

function describeDailyNote({ id, title, notes, missing }: ItemResult, messages: Messages): string {
  const words = messages.briefing;
  // An item of the config that has no title goes by its id.
  const hasUsersTitle = title !== id && title !== words.titles.dailyNote;
  if (hasUsersTitle) return missing ? words.titledNoteMissing(title, missing) : words.titledNoteAt(title, notes[0]);
  return missing ? words.dailyNoteMissing(missing) : words.dailyNoteAt(notes[0]);
}
