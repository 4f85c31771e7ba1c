import * as v from "valibot";
import { joinClamped } from "../../links/link_resolver.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import { localDate } from "../../system/local_date.ts";
import { ifPresent } from "../../system/look.ts";
import { cleanFolder } from "../../system/paths.ts";
import { readText } from "../../system/read_text.ts";
import { findPath } from "../../vault/find_path.ts";
import type { Vault } from "../../vault/open_vault.ts";

const SETTINGS = ".obsidian/daily-notes.json";
const settingsSchema = v.object({ folder: v.nullish(v.string(), ""), format: v.nullish(v.string(), "") });

/** Where today's daily note is or belongs. Undefined for a vault with neither Obsidian's setting nor `folder`. */
export async function dailyNote(
  { root, config }: Vault,
  now: Date,
  folder: string,
): Promise<{ path: string; exists: boolean } | undefined> {
  const settings = readSettings(root);
  if (!settings && findPath(root, folder) === undefined) return undefined;
  const format = settings?.format.trim() || "YYYY-MM-DD";
  let names = [localDate(now)];
  if (format !== "YYYY-MM-DD") {
    const { formatMoment } = await import("./format_moment.ts");
    // Month names follow the app's language, which the vault does not record.
    names = ([config.language, "en", "de"] as const).map((language) => formatMoment(now, format, language));
  }
  const paths = names.map((name) => joinClamped(cleanFolder(settings?.folder.trim() ?? folder), `${name}.md`));
  const found = paths.map((path) => findPath(root, path)).find(Boolean);
  return { path: found ?? paths[0], exists: found !== undefined };
}

function readSettings(root: string): v.InferOutput<typeof settingsSchema> | undefined {
  try {
    return ifPresent(() => v.parse(settingsSchema, JSON.parse(readText(`${root}/${SETTINGS}`))));
  } catch (error) {
    throw new Error(`${SETTINGS}: ${reasonOf(error)}`);
  }
}
