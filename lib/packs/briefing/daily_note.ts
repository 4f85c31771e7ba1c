import { joinClamped } from "../../links/link_resolver.ts";
import { once } from "../../links/memoize.ts";
import type { MessageLanguage } from "../../messages/languages.ts";
import { localDate } from "../../system/local_date.ts";
import { pathKey } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { type DailyPlace, dailyPlaces, DEFAULT_FORMAT } from "./daily_places.ts";
import { fileFailure } from "./file_failure.ts";

/** Where today's daily note is, or where it belongs. */
export interface DailyNote {
  path: string;
  exists: boolean;
}

const NAMED_BY_DATE = /(?:^|\/)\d{4}-\d\d-\d\d\.md$/i;

/**
 * Finds today's daily note among the vault's `files`. Without settings for it, that is in `defaultFolder` or, as in
 * Obsidian, in the root. Undefined for a vault that has neither such settings nor that folder, nor daily notes in its
 * root. Throws if the settings or a folder cannot be read.
 */
export async function dailyNote(
  vault: Vault,
  now: Date,
  files: string[],
  defaultFolder: string,
): Promise<DailyNote | undefined> {
  const configured = dailyPlaces(vault);
  const places = configured.length > 0 ? configured : usualPlaces(vault, files, defaultFolder);
  const paths: string[] = [];
  for (const { folder, format } of places) {
    const names = await namesOfDay(now, format, vault.config.language);
    paths.push(...names.map((name) => joinClamped(folder, `${name}.md`)));
  }
  if (paths.length === 0) return undefined;

  // The likeliest is looked for on disk, so that a folder that cannot be read is not taken for an empty one.
  const listed = once(() => new Map(files.map((path) => [pathKey(path), path])));
  const found = find(vault, paths[0]) ?? paths.slice(1).map((path) => listed().get(pathKey(path))).find(Boolean);
  return { path: found ?? paths[0], exists: found !== undefined };
}

/** Whether a vault has ever had a daily note, or has said where they go. Many have an inbox and no diary. */
export function keepsDailyNotes(vault: Vault, files: string[]): boolean {
  return dailyPlaces(vault).length > 0 || files.some((path) => NAMED_BY_DATE.test(path));
}

function usualPlaces(vault: Vault, files: string[], defaultFolder: string): DailyPlace[] {
  const hasSomeInRoot = files.some((path) => !path.includes("/") && NAMED_BY_DATE.test(path));
  const folders = [...hasSomeInRoot ? [""] : [], ...find(vault, defaultFolder) === undefined ? [] : [defaultFolder]];
  return folders.map((folder) => ({ folder, format: DEFAULT_FORMAT }));
}

/** The names that the note may have, the likeliest first. */
async function namesOfDay(day: Date, format: string, likeliest: MessageLanguage): Promise<string[]> {
  if (format === DEFAULT_FORMAT) return [localDate(day)];
  return (await import("./format_moment.ts")).formatInAllLanguages(day, format, likeliest);
}

function find(vault: Vault, path: string): string | undefined {
  try {
    return findPath(vault.root, path);
  } catch (error) {
    throw fileFailure(path, error);
  }
}
