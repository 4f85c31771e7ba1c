// Dates and durations as people write them in properties, tasks and bases.
import { DAY_MS, startOfDay } from "../../system/mod.ts";

const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?))?$/;
const AMOUNT_AND_UNIT = /\s*(-?\d+(?:\.\d+)?)\s*([a-z]+)/giy;

/** Obsidian: a unit is its word, with or without `s`, or its first letter. `M` is a month and `m` a minute. */
const UNITS: Record<string, { months?: number; milliseconds?: number }> = {
  year: { months: 12 },
  Month: { months: 1 },
  week: { milliseconds: 7 * DAY_MS },
  day: { milliseconds: DAY_MS },
  hour: { milliseconds: 3_600_000 },
  minute: { milliseconds: 60_000 },
  second: { milliseconds: 1000 },
};

/** Parses `2026-01-31`, with or without a time, as local time unless it names a zone. Undefined for any other text. */
export function parseDate(text: string): Date | undefined {
  const [, day, time] = DATE.exec(text.trim()) ?? [];
  const midnight = day ? startOfDay(day) : undefined;
  const date = midnight && time ? new Date(`${day}T${time}`) : midnight;
  return date && !Number.isNaN(date.getTime()) ? date : undefined;
}

/** Parses `7d`, `2 weeks` or `1M 4h`. Undefined for any other text. */
export function parseDuration(text: string): { months: number; milliseconds: number } | undefined {
  const parts = [...text.matchAll(AMOUNT_AND_UNIT)];
  if (parts.length === 0 || parts.map((part) => part[0]).join("") !== text.trimEnd()) return undefined;

  const sum = { months: 0, milliseconds: 0 };
  for (const [, amount, written] of parts) {
    const word = written.toLowerCase().replace(/s$/, "");
    const unit = Object.keys(UNITS).find((name) => name[0] === written || name.toLowerCase() === word);
    if (unit === undefined) return undefined;
    sum.months += Number(amount) * (UNITS[unit].months ?? 0);
    sum.milliseconds += Number(amount) * (UNITS[unit].milliseconds ?? 0);
  }
  return sum;
}

/** Adds a duration to a date. Whole days are calendar days, so that a change to summer time keeps the hour. */
export function shiftDate(date: Date, months: number, milliseconds: number): Date {
  const shifted = new Date(date);
  shifted.setMonth(shifted.getMonth() + months);
  // January 31 plus a month is the last day of February.
  if (shifted.getDate() !== date.getDate()) shifted.setDate(0);
  const days = Math.trunc(milliseconds / DAY_MS);
  shifted.setDate(shifted.getDate() + days);
  return new Date(shifted.getTime() + milliseconds - days * DAY_MS);
}
