// Finds the time that a query names, such as "yesterday", "2024-03-05" or "5 March", in English, German or Russian.
import { DAY_MS, type Period } from "../../system/mod.ts";

/** Whether a timestamp, in milliseconds, is near the time that a query names. */
export type TimeTest = (at: number) => boolean;

const DAYS_IN_MONTH = 30;
/** The tolerance around a named time. It is longer afterwards, because people talk of things after they happen. */
const DAYS_BEFORE = 1;
const DAYS_AFTER = 7;
const MAX_QUERY = 2000;

const ISO_DATE = /(\d{4})-(\d\d)-(\d\d)/;
/** Each period begins `daysBack` days ago and lasts `days`. Order matters: "vorgestern" contains "gestern". */
const RECENT_TIMES = [
  { phrase: /day before yesterday|vorgestern|позавчера/i, daysBack: () => 2, days: 1 },
  { phrase: /yesterday|gestern|вчера/i, daysBack: () => 1, days: 1 },
  { phrase: /last week|letzte[rn]? woche|прошлой неделе/i, daysBack: (now: Date) => daysSinceMonday(now) + 7, days: 7 },
];

/** In English, German and Russian. */
const MONTHS = [
  "januar[y]?|январ[ьяе]",
  "februar[y]?|феврал[ьяе]",
  "march|märz|март[ае]?",
  "april|апрел[ьяе]",
  "may|mai|ма[йяе]",
  "jun[ei]|июн[ьяе]",
  "jul[yi]|июл[ьяе]",
  "august|август[ае]?",
  "september|сентябр[ьяе]",
  "o[ck]tober|октябр[ьяе]",
  "november|ноябр[ьяе]",
  "de[cz]ember|декабр[ьяе]",
];
/** As in "5. März" and "5th of March". */
const DAY_BEFORE_MONTH = String.raw`(?<dayBefore>\d\d?)(?:\.|st|nd|rd|th)?(?: of)? `;
const MONTH_NAME = `(?<monthName>${MONTHS.join("|")})(?![a-zа-я])`;
/** As in "March 5th". */
const DAY_AFTER_MONTH = String.raw` (?<dayAfter>\d\d?)(?:st|nd|rd|th)?\b`;
const YEAR = String.raw`,? ?(?<year>\d{4})?`;
const DATE_IN_WORDS = String.raw`(?:^|\s)(?:${DAY_BEFORE_MONTH})?${MONTH_NAME}(?:${DAY_AFTER_MONTH})?${YEAR}`;

/** Returns a test for the day, week or month that a query names, or undefined if it names none. */
export function namedTime(query: string, now: Date): TimeTest | undefined {
  const text = query.slice(0, MAX_QUERY).toLowerCase();
  return isoDateIn(text) ?? recentTimeIn(text, now) ?? dateInWordsIn(text);
}

/** The exact period that "yesterday", "last week" and the like stand for, without any tolerance. */
export function recentPeriodIn(query: string, now: Date): Period | undefined {
  const recent = RECENT_TIMES.find(({ phrase }) => phrase.test(query));
  if (!recent) return undefined;
  const firstDay = now.getDate() - recent.daysBack(now);
  const startOf = (day: number) => new Date(now.getFullYear(), now.getMonth(), day).getTime();
  return { from: startOf(firstDay), to: startOf(firstDay + recent.days) };
}

/** Removes "yesterday" and the like from a query. Such words say when something was said, and are not in its text. */
export function withoutRecentTime(query: string): string {
  return RECENT_TIMES.reduce((text, { phrase }) => text.replace(new RegExp(phrase, "gi"), " "), query);
}

function isoDateIn(text: string): TimeTest | undefined {
  const match = ISO_DATE.exec(text);
  if (!match) return undefined;
  const [year, month, day] = match.slice(1).map(Number);
  return (at) => isAbout(at, new Date(year, month - 1, day), 1);
}

function recentTimeIn(text: string, now: Date): TimeTest | undefined {
  const period = recentPeriodIn(text, now);
  if (!period) return undefined;
  return (at) => at >= period.from - DAYS_BEFORE * DAY_MS;
}

function daysSinceMonday(date: Date): number {
  return (date.getDay() + 6) % 7;
}

function dateInWordsIn(text: string): TimeTest | undefined {
  const parts = new RegExp(DATE_IN_WORDS).exec(text)?.groups;
  if (!parts) return undefined;
  const { monthName, year } = parts;
  const day = parts.dayBefore ?? parts.dayAfter;

  const isVerb = monthName === "may" && !day && !year && !text.includes("in may");
  if (isVerb) return undefined;

  const month = MONTHS.findIndex((names) => new RegExp(`^(?:${names})$`).test(monthName));
  return (at) => {
    // A date without a year matches in every year.
    const start = new Date(year ? Number(year) : new Date(at).getFullYear(), month, Number(day ?? 1));
    return isAbout(at, start, day ? 1 : DAYS_IN_MONTH);
  };
}

function isAbout(at: number, start: Date, days: number): boolean {
  return at >= start.getTime() - DAYS_BEFORE * DAY_MS && at < start.getTime() + (days + DAYS_AFTER) * DAY_MS;
}
