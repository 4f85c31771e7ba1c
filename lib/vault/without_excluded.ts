import * as v from "valibot";
import { LocalizedError } from "../messages/localized_error.ts";
import { look, type Unreadable, valueIfPresent } from "../system/look.ts";
import { pathKey } from "../system/paths.ts";
import { withTimeLimit } from "../system/time_limit.ts";
import { APP_SETTINGS, readSettings } from "./obsidian_settings.ts";
import type { VaultRoots } from "./vault_path.ts";

const settingsSchema = v.object({ userIgnoreFilters: v.nullish(v.array(v.string()), []) });

/** Obsidian: a filter between slashes is a regular expression. Any other is the start of a path. */
const BETWEEN_SLASHES = /^\/(.+)\/$/;
const TIME_LIMIT_MS = 2000;

/** Files without those that Obsidian's "Excluded files" hides. Settings that cannot be used join `unreadable`. */
export function withoutExcluded(vault: VaultRoots, files: string[], unreadable: Unreadable[]): string[] {
  try {
    const filters = valueIfPresent(readSettings(vault, APP_SETTINGS, settingsSchema))?.userIgnoreFilters ?? [];
    return filters.map((filter) => filter.trim()).filter(Boolean).reduce(withoutMatches, files);
  } catch (error) {
    unreadable.push({ path: APP_SETTINGS, error });
    return files;
  }
}

function withoutMatches(files: string[], filter: string): string[] {
  const source = BETWEEN_SLASHES.exec(filter)?.[1];
  if (source === undefined) {
    const start = pathKey(filter);
    return files.filter((path) => !pathKey(path).startsWith(start));
  }

  // Obsidian passes over a pattern that does not compile.
  const pattern = look(() => new RegExp(source.normalize(), "i"));
  if (pattern.kind !== "found") return files;
  const ended = withTimeLimit(TIME_LIMIT_MS, () => files.filter((path) => !pattern.value.test(path.normalize())));
  if (!ended) throw new LocalizedError((messages) => messages.config.slowPattern(filter));
  return ended.result;
}
