// The config file, `.vault-tools/vault-hooks.yaml`. Start with config_schema.ts, which has every key and default.
// load_config.ts makes a usable config of any file: parse_config.ts drops the bad settings, and mistakes.ts puts them
// into words. config_file.ts caches the result. matches_when.ts and user_pattern.ts evaluate the user's own rules.
export { BUILD_ID, CACHE_NAME, cacheConfig, cachedConfig, cacheText, CONFIG_FILE } from "./config_file.ts";
export { type CHECK_NAMES, type Config, FILE_CHECK_NAMES, USUALLY_EXCLUDED, type When } from "./config_schema.ts";
export { jsonSchema, SCHEMA_FILE } from "./json_schema.ts";
export { loadConfig, type LoadedConfig } from "./load_config.ts";
export { matchesWhen, type RuleEvent } from "./matches_when.ts";
export { testPattern, withoutMatches } from "./user_pattern.ts";
