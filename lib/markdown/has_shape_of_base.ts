import { isFields } from "../system/json_fields.ts";

/** Whether Obsidian opens parsed YAML as a base. An empty file is a new one. */
export function hasShapeOfBase(value: unknown): boolean {
  if (!isFields(value)) return value === undefined;
  const views = value.views ?? [];
  return Array.isArray(views) && views.every(isFields);
}
