/** The first of some names on one line, and how many more there are. */
export function someNames(names: string[], most = 5): string {
  const shown = names.slice(0, most).join(", ");
  return names.length > most ? `${shown} (+${names.length - most})` : shown;
}
