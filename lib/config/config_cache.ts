// Loading the validator and the YAML parser costs a hook more than recording an edit does. So one that may write keeps
// the checked config, with the bytes that it came from.
import { look } from "../system/look.ts";
import type { Config } from "./config_schema.ts";

interface CacheEntry {
  key: string;
  config: Config;
}

/** Bundling puts the build's fingerprint in place of this text. A script that runs from a checkout has no cache. */
export const BUILD_ID = "NOT_BUNDLED";
/** A fingerprint has only letters and digits. */
const IS_BUNDLED = !BUILD_ID.includes("_");

/** The config that this very build has made of these very bytes, if the cache has it. */
export function cachedConfig(cacheFile: string, source: Uint8Array): Config | undefined {
  const entry = look((): CacheEntry => JSON.parse(Deno.readTextFileSync(cacheFile)));
  return IS_BUNDLED && entry.kind === "found" && entry.value?.key === keyOf(source) ? entry.value.config : undefined;
}

/** Keeps a config that has no mistakes. If that fails, the next run is only slower. */
export function cacheConfig(cacheFile: string, source: Uint8Array, config: Config): void {
  const text = JSON.stringify({ key: keyOf(source), config } satisfies CacheEntry);
  // JSON has no infinity, and writes null for it.
  if (IS_BUNDLED && !text.includes(":null")) look(() => Deno.writeTextFileSync(cacheFile, text, { mode: 0o600 }));
}

function keyOf(source: Uint8Array): string {
  return `${BUILD_ID}\n${new TextDecoder().decode(source)}`;
}
