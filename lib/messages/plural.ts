/** The form of a phrase that fits a number, in a language that has one form for 1 and one for all else. */
export function plural(count: number, one: string, other: string): string {
  return count === 1 ? one : other;
}

/** A number with its noun: "1 note", "3 notes". */
export function counted(count: number, one: string, other: string): string {
  return `${count} ${plural(count, one, other)}`;
}
