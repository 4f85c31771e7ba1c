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
