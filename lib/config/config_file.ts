// The config file's path, and the cache of the checked config. Loading the validator and the YAML parser costs a hook
// more than recording an edit does, so the checked config is cached with the text that it came from. Hooks that may
// write keep the cache in the state; for the others, install writes it.

import { tryTo } from "../system/mod.ts";
import type { Config } from "./config_schema.ts";

/** Where the config lies in a vault. */
export const CONFIG_FILE = ".vault-tools/vault-hooks.yaml";

interface CacheEntry {
  key: string;
  config: Config;
}

export const CACHE_NAME = "checked-config.json";

/** Bundling replaces this text with the fingerprint of the checking code. A script run from a checkout has no cache. */
export const BUILD_ID = "NOT_BUNDLED";
/** A fingerprint has only letters and digits. */
const IS_BUNDLED = !BUILD_ID.includes("_");

/** The cached config, if the same build made it from the same bytes. */
export function cachedConfig(cacheFile: string, source: Uint8Array): Config | undefined {
  const entry = tryTo((): CacheEntry => JSON.parse(Deno.readTextFileSync(cacheFile)));
  return IS_BUNDLED && entry.kind === "found" && entry.value?.key === keyOf(BUILD_ID, source)
    ? entry.value.config
    : undefined;
}

/**
 * Caches a config that has no mistakes. If that fails, as for a hook that may only read, the next run is just slower.
 */
export function cacheConfig(cacheFile: string, source: Uint8Array, config: Config): void {
  const text = IS_BUNDLED ? cacheText(BUILD_ID, source, config) : undefined;
  if (text) tryTo(() => Deno.writeTextFileSync(cacheFile, text, { mode: 0o600 }));
}

/** The cache file's text for a build. Undefined if the config holds an infinity, which JSON would turn into null. */
export function cacheText(build: string, source: Uint8Array, config: Config): string | undefined {
  const text = JSON.stringify({ key: keyOf(build, source), config } satisfies CacheEntry);
  return text.includes(":null") ? undefined : text;
}

function keyOf(build: string, source: Uint8Array): string {
  return `${build}\n${new TextDecoder().decode(source)}`;
}
