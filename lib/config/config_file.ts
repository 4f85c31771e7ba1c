import { tryTo } from "../system/mod.ts";
import type { Config } from "./config_schema.ts";

/** Where the config lies in a vault. */
export const CONFIG_FILE = ".vault-tools/vault-hooks.yaml";

// Loading the validator and the YAML parser costs a hook more than recording an edit does. So the checked config is kept,
// with the bytes that it came from: in the state by the hooks that may write, and for the others by install.

interface CacheEntry {
  key: string;
  config: Config;
}

export const CACHE_NAME = "checked-config.json";

/** Bundling puts the fingerprint of the checking code in place of this text. A script that runs from a checkout has no cache. */
export const BUILD_ID = "NOT_BUNDLED";
/** A fingerprint has only letters and digits. */
const IS_BUNDLED = !BUILD_ID.includes("_");

/** The config that this very code has made of these very bytes, if the cache has it. */
export function cachedConfig(cacheFile: string, source: Uint8Array): Config | undefined {
  const entry = tryTo((): CacheEntry => JSON.parse(Deno.readTextFileSync(cacheFile)));
  return IS_BUNDLED && entry.kind === "found" && entry.value?.key === keyOf(BUILD_ID, source)
    ? entry.value.config
    : undefined;
}

/** Keeps a config that has no mistakes. If that fails, as for a hook that may only read, the next run is only slower. */
export function cacheConfig(cacheFile: string, source: Uint8Array, config: Config): void {
  const text = IS_BUNDLED ? cacheText(BUILD_ID, source, config) : undefined;
  if (text) tryTo(() => Deno.writeTextFileSync(cacheFile, text, { mode: 0o600 }));
}

/** What the cache holds for hooks of a build. Undefined for a config with an infinity, for which JSON writes null. */
export function cacheText(build: string, source: Uint8Array, config: Config): string | undefined {
  const text = JSON.stringify({ key: keyOf(build, source), config } satisfies CacheEntry);
  return text.includes(":null") ? undefined : text;
}

function keyOf(build: string, source: Uint8Array): string {
  return `${build}\n${new TextDecoder().decode(source)}`;
}
