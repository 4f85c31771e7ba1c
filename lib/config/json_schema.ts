import { toJsonSchema } from "@valibot/to-json-schema";
import { configSchema } from "./config_schema.ts";

/** The file, beside the hooks, from which editors complete the config. */
export const SCHEMA_FILE = "config.schema.json";

/**
 * The config's JSON Schema, generated from the validator. Checks written as code, such as for patterns, are left out.
 */
export function jsonSchema(): string {
  return `${JSON.stringify(toJsonSchema(configSchema, { typeMode: "input", errorMode: "ignore" }), null, 2)}\n`;
}
