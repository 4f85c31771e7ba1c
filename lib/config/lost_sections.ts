// Which sections of a bad config may lack a setting that their author wrote. For these a default is no safe guess.
import * as v from "valibot";
import { nearestName } from "../text/nearest_name.ts";
import { type Config, configSchema } from "./config_schema.ts";
import type { Mistake } from "./describe_mistake.ts";

type Section = keyof Config;

const SECTIONS = Object.keys(configSchema.entries) as Section[];
/** Keys of the guard that hold no policy: with their defaults it still does its work. */
const NO_RESTRICTIONS = ["exceptions", "search_advice", "bulk_files"];

/** Of a file that cannot be parsed: those whose key its text shows, or all if there is no text to look at. */
export function sectionsLostWithFile(text: string | undefined): Set<Section> {
  return new Set(SECTIONS.filter((section) => text === undefined || showsKey(text, section)));
}

/** Of a parsed file: those that a mistake stands in, or was meant for. `config` is what is left of it. */
export function sectionsLostToMistakes(mistakes: Mistake[], config: Config): Set<Section> {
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
