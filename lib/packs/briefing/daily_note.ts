import * as v from "valibot";
import { joinClamped } from "../../links/link_resolver.ts";
import { LANGUAGES, type MessageLanguage } from "../../messages/languages.ts";
import { localDate } from "../../system/local_date.ts";
import { valueIfPresent } from "../../system/look.ts";
import { cleanFolder } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import { readSettings } from "../../vault/obsidian_settings.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { fileFailure } from "./file_failure.ts";

/** Where today's daily note is, or where it belongs. */
interface DailyNote {
  path: string;
  exists: boolean;
}

const SETTINGS_FILE = ".obsidian/daily-notes.json";
/** Obsidian uses this format when the setting is empty. */
const DEFAULT_FORMAT = "YYYY-MM-DD";

const settingsSchema = v.object({ folder: v.nullish(v.string(), ""), format: v.nullish(v.string(), "") });
type DailySettings = v.InferOutput<typeof settingsSchema>;

/**
 * Finds today's daily note. Undefined for a vault that has neither Obsidian's settings for it nor `defaultFolder`.
 * Throws if the settings or the folder cannot be read.
 */
export async function dailyNote(vault: Vault, now: Date, defaultFolder: string): Promise<DailyNote | undefined> {
  const settings = dailySettings(vault);
  if (!settings && find(vault, defaultFolder) === undefined) return undefined;

  const folder = cleanFolder(settings?.folder.trim() ?? defaultFolder);
  const names = await namesOfDay(now, settings?.format.trim() || DEFAULT_FORMAT, vault.config.language);
  const paths = names.map((name) => joinClamped(folder, `${name}.md`));
  for (const path of paths) {
    const found = find(vault, path);
    if (found) return { path: found, exists: true };
  }
  return { path: paths[0], exists: false };
}

/** The names that the note may have, the likeliest first. */
async function namesOfDay(day: Date, format: string, likeliest: MessageLanguage): Promise<string[]> {
  if (format === DEFAULT_FORMAT) return [localDate(day)];

  const { formatMoment } = await import("./format_moment.ts");
  // The names of months and days follow the app's language, which the vault does not record.
  return [likeliest, ...LANGUAGES].map((language) => formatMoment(day, format, language));
}

function find(vault: Vault, path: string): string | undefined {
  try {
    return findPath(vault.root, path);
  } catch (error) {
    throw fileFailure(path, error);
  }
}

function dailySettings(vault: Vault): DailySettings | undefined {
  const settings = readSettings(vault, SETTINGS_FILE, settingsSchema);
  if (settings.kind === "unreadable") throw fileFailure(SETTINGS_FILE, settings.error);
  return valueIfPresent(settings);
}
