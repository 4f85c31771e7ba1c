// Lenient reading of JSON that another program wrote, and whose fields change between its releases.

/** A JSON object of which nothing is known. */
export type Fields = Record<string, unknown>;

/** Whether a value is a JSON object. */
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

/** The items of a list, each as an object. Anything else has none. */
export function asFieldsList(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(asFields) : [];
}
