import * as v from "valibot";
import { LocalizedError } from "../messages/localized_error.ts";
import { type Look, look } from "../system/look.ts";
import { readNamedFile } from "./read_note.ts";
import type { VaultRoots } from "./vault_path.ts";
import { checkoutHolding } from "./worktree.ts";

/** The settings of "Files and links". */
export const APP_SETTINGS = ".obsidian/app.json";

/** Reads one of Obsidian's settings files. No failure quotes its text, since the file may be a link to any other. */
export function readSettings<T>(vault: VaultRoots, path: string, schema: v.GenericSchema<unknown, T>): Look<T> {
  const text = readNamedFile(checkoutHolding(vault, path), path);
  if (text.kind !== "found") return text;

  const json = look(() => JSON.parse(text.value));
  if (json.kind !== "found") return { kind: "unreadable", error: new LocalizedError(({ files }) => files.notJson) };
  const parsed = v.safeParse(schema, json.value);
  if (parsed.success) return { kind: "found", value: parsed.output };
  return { kind: "unreadable", error: new LocalizedError(({ files }) => files.unexpectedSettings) };
}
