import { toJsonSchema } from "@valibot/to-json-schema";
import { configSchema } from "./config_schema.ts";

/** The file, beside the hooks, from which editors complete the config. */
export const SCHEMA_FILE = "config.schema.json";

/** The config's JSON Schema, drawn from the validator. Checks that are code, such as a pattern's, are left out. */
export function jsonSchema(): string {
  return `${JSON.stringify(toJsonSchema(configSchema, { typeMode: "input", errorMode: "ignore" }), null, 2)}\n`;
}
