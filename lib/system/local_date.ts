/** A moment's date on this machine's clock, as YYYY-MM-DD. */
export function localDate(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A moment's date and time on this machine's clock, as YYYY-MM-DD HH:MM. */
export function localTime(date: Date): string {
  return `${localDate(date)} ${date.toTimeString().slice(0, 5)}`;
}

/** The start of a day that is given as YYYY-MM-DD, on this machine's clock. Undefined if there is no such day. */
export function startOfDay(day: string): Date | undefined {
  const midnight = new Date(`${day}T00:00`);
  return !Number.isNaN(midnight.getTime()) && localDate(midnight) === day ? midnight : undefined;
}

/** A stretch of time, in milliseconds. It includes `from`, and ends just before `to`. */
export interface Period {
  from: number;
  to: number;
}

/** The milliseconds of a day. */
export const DAY_MS = 86_400_000;
