// Dates and times in this machine's time zone.

/** A stretch of time, in milliseconds. It includes `from`, and ends just before `to`. */
export interface Period {
  from: number;
  to: number;
}

export const DAY_MS = 86_400_000;

/** The local date as YYYY-MM-DD. */
export function localDate(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The local date and time as YYYY-MM-DD HH:MM. */
export function localTime(date: Date): string {
  return `${localDate(date)} ${date.toTimeString().slice(0, 5)}`;
}

/** Local midnight at the start of a day given as YYYY-MM-DD. Undefined if there is no such day. */
export function startOfDay(day: string): Date | undefined {
  const midnight = new Date(`${day}T00:00`);
  return !Number.isNaN(midnight.getTime()) && localDate(midnight) === day ? midnight : undefined;
}
