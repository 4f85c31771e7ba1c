/** The form of a phrase that fits a number, in a language that has one form for 1 and one for all else. */
export function plural(count: number, one: string, other: string): string {
  return count === 1 ? one : other;
}

/** A number with its noun: "1 note", "3 notes". */
export function counted(count: number, one: string, other: string): string {
  return `${count} ${plural(count, one, other)}`;
}

const MAX_NAMED = 3;

/** The first few of a list that may be long. */
export function firstFew(items: string[]): string {
  const shown = items.length > MAX_NAMED ? [...items.slice(0, MAX_NAMED), "…"] : items;
  return shown.join(", ");
}

/** Text from elsewhere, which may or may not bring its own full stop. */
export function withFullStop(text: string): string {
  return text.endsWith(".") ? text : `${text}.`;
}
