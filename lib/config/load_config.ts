// Turns the config file into a usable config, however broken the file is. Bad settings fall back to their defaults. A
// default is not always safe, so the result also says which sections may have lost a setting.

import * as v from "valibot";
import { LANGUAGES, loadMessages, LocalizedError } from "../messages/mod.ts";
import { type Tried, whyUnreadable } from "../system/mod.ts";
import { nearestName } from "../text/mod.ts";
import { CONFIG_FILE } from "./config_file.ts";
import { type Config, configSchema } from "./config_schema.ts";
import { describeMistake, type Mistake } from "./mistakes.ts";
import { parseConfig } from "./parse_config.ts";

/** A usable config, and what is wrong with its file. */
export interface LoadedConfig {
  config: Config;
  /** Messages in the config's language. The settings that they name have their defaults. */
  configProblems: string[];
  /** The sections that may have lost a setting. A mistake in `guard` does not count if it lifts no restriction. */
  lostSections: ReadonlySet<keyof Config>;
}

const LANGUAGE_LINE = /^language:[ \t]*["']?(\w+)/m;

/** Makes a config from the result of reading its file. Never throws. */
export async function loadConfig(file: Tried<Uint8Array>): Promise<LoadedConfig> {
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
    // NUL bytes mean UTF-16, so searching the text for keys would find none.
    return withoutConfig(error, bytes.includes(0) ? undefined : new TextDecoder().decode(bytes));
  }
}

/** Throws on invalid UTF-8. Otherwise a folder's name with a garbled umlaut would silently match nothing. */
function decodeStrictly(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new LocalizedError((messages) => messages.files.notUtf8);
  }
}

/**
 * The default config, for a file that cannot be parsed. Its text may still show the language and the sections in use.
 */
async function withoutConfig(error: unknown, text: string | undefined): Promise<LoadedConfig> {
  const written = LANGUAGE_LINE.exec(text ?? "")?.[1];
  const config = v.parse(configSchema, { language: LANGUAGES.find((language) => language === written) });
  return {
    config,
    configProblems: [`${CONFIG_FILE}: ${whyUnreadable(error, await loadMessages(config.language))}`],
    lostSections: sectionsLostWithFile(text),
  };
}

type Section = keyof Config;

const SECTIONS = Object.keys(configSchema.entries) as Section[];
/** Keys of `guard` that restrict nothing, so the guard still does its work with their defaults. */
const NO_RESTRICTIONS = ["exceptions", "search_advice", "bulk_files"];

/** For a file that cannot be parsed: the sections whose key appears in its text, or all if it has no readable text. */
function sectionsLostWithFile(text: string | undefined): Set<Section> {
  return new Set(SECTIONS.filter((section) => text === undefined || mentionsKey(text, section)));
}

/** For a parsed file: the sections that contain a mistake, or that a stray key was meant for. */
function sectionsLostToMistakes(mistakes: Mistake[], config: Config): Set<Section> {
  const harmful = mistakes.filter((mistake) => !leavesGuardAsStrict(mistake, config));
  return new Set(harmful.flatMap(({ path }) => sectionsMeantBy(String(path[0]))));
}

function mentionsKey(text: string, key: string): boolean {
  return new RegExp(String.raw`^[^#\n]*\b${key}["']?\s*:`, "m").test(text);
}

/** Whether the guard is still as strict as its author meant. `config` is what remains without the bad settings. */
function leavesGuardAsStrict({ path }: Mistake, config: Config): boolean {
  const [section, key] = path;
  if (section !== "guard") return false;
  // An `edit_only` that has lost all its entries would allow every edit.
  if (key === "edit_only") return config.guard.edit_only.length > 0;
  return NO_RESTRICTIONS.includes(String(key)) || nearestName(NO_RESTRICTIONS)(String(key)) !== undefined;
}

/** A top-level key may be a section's name, perhaps misspelled, or a section's key that lacks its indentation. */
function sectionsMeantBy(key: string): Section[] {
  const nearest = nearestName(SECTIONS)(key);
  return SECTIONS.filter((section) => section === nearest || hasKey(section, key));
}

/** Every key of a section is optional, so the schema accepts an undefined value exactly if it knows the key. */
function hasKey(section: Section, key: string): boolean {
  return v.is(configSchema, { [section]: { [key]: undefined } });
}
