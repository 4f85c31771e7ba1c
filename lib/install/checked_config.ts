import { CACHE_NAME, cacheText } from "../config/config_cache.ts";
import { CONFIG_FILE } from "../config/config_file.ts";
import { loadConfig } from "../config/load_config.ts";
import type { FileChange } from "../system/file_change.ts";
import { look } from "../system/look.ts";
import { HOOKS_FOLDER } from "../vault/own_paths.ts";
import { CONFIG_BUILD } from "./bundles.ts";
import type { Bundles } from "./run_bundler.ts";

/** The checked config for the hooks that have no state. `planned` is the config's text, if this install writes it. */
export async function planCheckedConfig(root: string, bundles: Bundles, planned?: string): Promise<FileChange> {
  const file = look(() =>
    planned === undefined ? Deno.readFileSync(`${root}/${CONFIG_FILE}`) : new TextEncoder().encode(planned)
  );
  const { config, configProblems } = await loadConfig(file);
  const isSound = file.kind === "found" && configProblems.length === 0;
  const path = `${root}/${HOOKS_FOLDER}/${CACHE_NAME}`;
  return { path, text: isSound ? cacheText(bundles[CONFIG_BUILD], file.value, config) : undefined, shownAs: path };
}
