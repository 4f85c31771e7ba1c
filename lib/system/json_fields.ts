// Lenient reading of JSON that another program wrote, and whose fields change between its releases.

/** A JSON object with unknown keys. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value if it is an object, and else an empty one. */
export function asFields(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** The value if it is text, and else "". */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** The items of a list, each as an object. Empty if the value is not a list. */
export function asFieldsList(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(asFields) : [];
}
