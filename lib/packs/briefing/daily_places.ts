// Where Obsidian's Daily Notes and the plugin Periodic Notes put a day's note.
import * as v from "valibot";
import { valueIfPresent } from "../../system/look.ts";
import { cleanFolder } from "../../system/paths.ts";
import { readSettings } from "../../vault/obsidian_settings.ts";
import type { VaultRoots } from "../../vault/vault_path.ts";
import { fileFailure } from "./file_failure.ts";

/** A folder, and the pattern of Moment.js for the path below it. */
export interface DailyPlace {
  folder: string;
  format: string;
}

/** Obsidian uses this format when the setting is empty. */
export const DEFAULT_FORMAT = "YYYY-MM-DD";

const DAILY_NOTES = ".obsidian/daily-notes.json";
const PERIODIC_NOTES = ".obsidian/plugins/periodic-notes/data.json";
const ENABLED_PLUGINS = ".obsidian/community-plugins.json";

const placeSchema = v.object({
  enabled: v.nullish(v.boolean(), false),
  folder: v.nullish(v.string(), ""),
  format: v.nullish(v.string(), ""),
});

/** Its 0.x releases have `daily`. Those of 1.0 have sets of calendars, of which one is active. */
const periodicSchema = v.object({
  daily: v.nullish(placeSchema),
  activeCalendarSet: v.nullish(v.string()),
  calendarSets: v.nullish(v.array(v.object({ id: v.nullish(v.string()), day: v.nullish(placeSchema) })), []),
});

/** The places that the vault's settings name, the one in force first. Throws if the settings cannot be read. */
export function dailyPlaces(vault: VaultRoots): DailyPlace[] {
  const places = [periodicPlace(vault), settingsAt(vault, DAILY_NOTES, placeSchema)];
  return places.flatMap((place) =>
    place ? [{ folder: cleanFolder(place.folder.trim()), format: place.format.trim() || DEFAULT_FORMAT }] : []
  );
}

function periodicPlace(vault: VaultRoots): DailyPlace | undefined {
  const settings = settingsAt(vault, PERIODIC_NOTES, periodicSchema);
  if (!settings) return undefined;
  // A plugin that is switched off keeps its settings.
  const isOff = settingsAt(vault, ENABLED_PLUGINS, v.array(v.string()))?.includes("periodic-notes") === false;

  const { calendarSets, activeCalendarSet } = settings;
  const active = calendarSets.find(({ id }) => id === activeCalendarSet) ?? calendarSets.at(0);
  const place = active?.day ?? settings.daily;
  return place?.enabled && !isOff ? place : undefined;
}

function settingsAt<T>(vault: VaultRoots, path: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  const settings = readSettings(vault, path, schema);
  if (settings.kind === "unreadable") throw fileFailure(path, settings.error);
  return valueIfPresent(settings);
}
