// The only module that imports dayjs.
import dayjs from "dayjs";
import "dayjs/locale/de.js";
import advancedFormat from "dayjs/plugin/advancedFormat.js";
import dayOfYear from "dayjs/plugin/dayOfYear.js";
import isoWeek from "dayjs/plugin/isoWeek.js";
import localizedFormat from "dayjs/plugin/localizedFormat.js";
import weekday from "dayjs/plugin/weekday.js";
import weekOfYear from "dayjs/plugin/weekOfYear.js";
import weekYear from "dayjs/plugin/weekYear.js";
import type { MessageLanguage } from "../../messages/languages.ts";

for (const plugin of [advancedFormat, dayOfYear, isoWeek, localizedFormat, weekday, weekOfYear, weekYear]) {
  dayjs.extend(plugin);
}

/** Text in brackets, which stays as it is, or a run of a letter that starts a token that dayjs may lack. */
const LITERAL_OR_TOKEN = /\[[^\]]*\]|([DEeYgG])\1*/g;

/** Formats a date by a Moment.js pattern, as Obsidian names daily notes. */
export function formatMoment(date: Date, pattern: string, language: MessageLanguage): string {
  const day = dayjs(date).locale(language);
  const tokensThatDayjsLacks: Record<string, string | number> = {
    DDDD: String(day.dayOfYear()).padStart(3, "0"),
    DDD: day.dayOfYear(),
    E: day.isoWeekday(),
    e: day.weekday(),
    Y: day.year(),
    gg: day.weekYear() % 100,
    GG: day.isoWeekYear() % 100,
  };
  const dayjsPattern = pattern.replace(LITERAL_OR_TOKEN, (token) => {
    return token in tokensThatDayjsLacks ? `[${tokensThatDayjsLacks[token]}]` : token;
  });
  return day.format(dayjsPattern);
}
