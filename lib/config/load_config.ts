import * as v from "valibot";
import { LANGUAGES, loadMessages, LocalizedError } from "../messages/mod.ts";
import { type Tried, whyUnreadable } from "../system/mod.ts";
import { nearestName } from "../text/mod.ts";
import { CONFIG_FILE } from "./config_file.ts";
import { type Config, configSchema } from "./config_schema.ts";
import { describeMistake, type Mistake, parseConfig } from "./parse_config.ts";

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

// Which sections of a bad config may lack a setting that their author wrote. For these a default is no safe guess.

type Section = keyof Config;

const SECTIONS = Object.keys(configSchema.entries) as Section[];
/** Keys of the guard that hold no policy: with their defaults it still does its work. */
const NO_RESTRICTIONS = ["exceptions", "search_advice", "bulk_files"];

/** Of a file that cannot be parsed: those whose key its text shows, or all if there is no text to look at. */
function sectionsLostWithFile(text: string | undefined): Set<Section> {
  return new Set(SECTIONS.filter((section) => text === undefined || showsKey(text, section)));
}

/** Of a parsed file: those that a mistake stands in, or was meant for. `config` is what is left of it. */
function sectionsLostToMistakes(mistakes: Mistake[], config: Config): Set<Section> {
  const costly = mistakes.filter((mistake) => !leavesGuardAsStrict(mistake, config));
  return new Set(costly.flatMap(({ path }) => sectionsMeantBy(String(path[0]))));
}

function showsKey(text: string, key: string): boolean {
  return new RegExp(String.raw`^[^#\n]*\b${key}["']?\s*:`, "m").test(text);
}

function leavesGuardAsStrict({ path }: Mistake, config: Config): boolean {
  const [section, key] = path;
  if (section !== "guard") return false;
  // An `edit_only` that has lost all its entries would allow every edit.
  if (key === "edit_only") return config.guard.edit_only.length > 0;
  return NO_RESTRICTIONS.includes(String(key)) || nearestName(NO_RESTRICTIONS)(String(key)) !== undefined;
}

/** A key at the top is a section's name, perhaps misspelled, or one of its keys that lacks the indentation. */
function sectionsMeantBy(key: string): Section[] {
  const nearest = nearestName(SECTIONS)(key);
  return SECTIONS.filter((section) => section === nearest || hasKey(section, key));
}

/** Every key of a section is optional, so the schema takes it without a value exactly if it knows it. */
function hasKey(section: Section, key: string): boolean {
  return v.is(configSchema, { [section]: { [key]: undefined } });
}
