import * as v from "valibot";
import { LANGUAGES } from "../messages/languages.ts";
import { loadMessages } from "../messages/load_messages.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { type Look, whyUnreadable } from "../system/look.ts";
import { CONFIG_FILE } from "./config_file.ts";
import { type Config, configSchema } from "./config_schema.ts";
import { describeMistake } from "./describe_mistake.ts";
import { sectionsLostToMistakes, sectionsLostWithFile } from "./lost_sections.ts";
import { parseConfig } from "./parse_config.ts";

/** A usable config, and what is wrong with its file. */
export interface LoadedConfig {
  config: Config;
  /** In the config's language. The settings concerned have their defaults. */
  configProblems: string[];
  /** The sections whose settings may have been dropped. A mistake that lifts no restriction of `guard` does not count. */
  lostSections: ReadonlySet<keyof Config>;
}

const LANGUAGE_LINE = /^language:[ \t]*["']?(\w+)/m;

/** Makes a config of whatever reading its file came to. It never throws. */
export async function loadConfig(file: Look<Uint8Array>): Promise<LoadedConfig> {
  if (file.kind === "unreadable") return withoutConfig(file.error, undefined);
  const bytes = file.kind === "found" ? file.value : new Uint8Array();
  try {
    const { config, mistakes } = await parseConfig(decodeStrictly(bytes));
    const messages = await loadMessages(config.language);
    return {
      config,
      configProblems: mistakes.map((mistake) => `${CONFIG_FILE}: ${describeMistake(mistake, messages)}`),
      lostSections: sectionsLostToMistakes(mistakes, config),
    };
  } catch (error) {
    // NUL bytes mean UTF-16, in which no key can be made out.
    return withoutConfig(error, bytes.includes(0) ? undefined : new TextDecoder().decode(bytes));
  }
}

/** Strictly, because a folder's name with a garbled umlaut would match nothing, in silence. */
function decodeStrictly(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new LocalizedError((messages) => messages.files.notUtf8);
  }
}

/** The defaults, and the two things that a broken file's text may still give away. */
async function withoutConfig(error: unknown, text: string | undefined): Promise<LoadedConfig> {
  const written = LANGUAGE_LINE.exec(text ?? "")?.[1];
  const config = v.parse(configSchema, { language: LANGUAGES.find((language) => language === written) });
  return {
    config,
    configProblems: [`${CONFIG_FILE}: ${whyUnreadable(error, await loadMessages(config.language))}`],
    lostSections: sectionsLostWithFile(text),
  };
}
