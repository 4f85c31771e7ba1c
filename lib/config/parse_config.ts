import * as v from "valibot";
import { LocalizedError, type Messages } from "../messages/mod.ts";
import { asFields, type Fields, isFields } from "../system/mod.ts";
import { nearestName } from "../text/mod.ts";
import { type Config, configSchema } from "./config_schema.ts";
import { ONE_OR_MANY, type RuleName } from "./schema_parts.ts";

/** A usable config, and what had to be left out of it. */
interface ParsedConfig {
  config: Config;
  mistakes: Mistake[];
}

const MAX_VALUES = 20_000;
const MAX_MISTAKES = 20;
const LINE_WITH_CONTENT = /^[ \t]*[^#\s]/m;
/**
 * The keys of a list's entry that may stand without a value. Any other is required, as `id`, `command` and `say` are,
 * or is a condition, whose loss would widen the entry.
 */
const MAY_BE_EMPTY = ["title", "reason", "instead", "remind", "task", "done", "skill", "cooldown_minutes"];
/** The keys of `guard` that restrict nothing if they have no value. */
const POLICY_LISTS = ["edit_only", "root_files", "forbid"];

/** Validates the text of a config file. A bad setting is left out, and the rest holds. Throws if it is no mapping. */
export async function parseConfig(text: string): Promise<ParsedConfig> {
  const settings = await readSettings(text, { scalarsAsText: false });
  let result = v.safeParse(configSchema, settings);
  if (!result.success) {
    // In this order, since the issues count a list's empty items among its positions.
    await restoreUnquotedText(settings, result.issues, text);
    skipEmptyItems(settings);
    result = v.safeParse(configSchema, settings);
  }

  // valibot names only the first unknown key of an object, hence the rounds.
  const mistakes: Mistake[] = [];
  while (!result.success) {
    mistakes.push(...discard(settings, result.issues.flatMap((issue) => mistakesOf(issue))));
    if (mistakes.length > MAX_MISTAKES) {
      throw new LocalizedError((messages) =>
        messages.config.tooManyMistakes(MAX_MISTAKES, describeMistake(mistakes[0], messages))
      );
    }
    result = v.safeParse(configSchema, settings);
  }
  return { config: result.output, mistakes };
}

async function readSettings(text: string, options: { scalarsAsText: boolean }): Promise<Fields> {
  if (!LINE_WITH_CONTENT.test(text)) return {};
  const { parseYaml } = await import("../markdown/yaml.ts");
  const result = parseYaml(text, options);
  if (result.error !== undefined) {
    throw new LocalizedError((messages) => messages.config.notYaml(result.line, result.error));
  }
  const settings = expand(result.value ?? {}, { valuesLeft: MAX_VALUES }, false);
  if (!isFields(settings)) throw new LocalizedError((messages) => messages.config.notAMapping);

  for (const key of policiesTakenForComments(result.value, text)) setValue(settings, ["guard", key], null);
  return settings;
}

/** In `edit_only: #Inbox` a value was meant, unlike in a bare `edit_only:` or before a `# remark`. */
function policiesTakenForComments(document: unknown, text: string): string[] {
  const empty = POLICY_LISTS.filter((key) => valueAt(document, ["guard", key]) === null);
  return empty.filter((key) => new RegExp(String.raw`^[^#\n]*\b${key}["']?[ \t]*:[ \t]+#[^#\s]`, "m").test(text));
}

/** Copies the document, so that no two settings share an alias's value, and takes `key:` with no value as absent. */
function expand(value: unknown, budget: { valuesLeft: number }, inList: boolean): unknown {
  budget.valuesLeft--;
  if (budget.valuesLeft < 0) throw new LocalizedError((messages) => messages.config.tooManyValues(MAX_VALUES));
  if (Array.isArray(value)) return value.map((item) => expand(item, budget, true));
  if (!isFields(value)) return value;

  const given = Object.entries(value).filter(([key, item]) => item !== null || (inList && !MAY_BE_EMPTY.includes(key)));
  return Object.fromEntries(given.map(([key, item]) => [key, expand(item, budget, inList)]));
}

/** YAML reads the folder `2024.10` as the number 2024.1, so the text is taken as it was written. */
async function restoreUnquotedText(settings: Fields, issues: v.GenericIssue[], text: string): Promise<void> {
  const unquoted = issues.flatMap((issue) => mistakesOf(issue)).filter(isUnquotedText);
  if (unquoted.length === 0) return;

  const written = await readSettings(text, { scalarsAsText: true });
  for (const { path } of unquoted) setValue(settings, path, valueAt(written, path));
}

function isUnquotedText({ issue }: Mistake): boolean {
  return issue.type === "string" && typeof issue.input === "number";
}

/** A bare `-` is no mistake, except under `guard`, where it may be a `- #Drafts` that a policy depends on. */
function skipEmptyItems(settings: Fields): void {
  for (const [section, value] of Object.entries(settings)) {
    if (section !== "guard") settings[section] = withoutEmptyItems(value);
  }
}

function withoutEmptyItems(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutEmptyItems);
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutEmptyItems(item)]));
}

/** Removes the bad values, and gives one mistake for each that went. */
function discard(settings: Fields, mistakes: Mistake[]): Mistake[] {
  const byPlace = new Map<string, Mistake>();
  for (const mistake of mistakes) {
    const place = JSON.stringify(pathToDiscard(mistake));
    if (!byPlace.has(place)) byPlace.set(place, mistake);
  }

  const discarded = [...byPlace.values()];
  // From the last to the first, so that the positions in a list stay true.
  for (const path of discarded.map(pathToDiscard).reverse()) {
    const parent = valueAt(settings, path.slice(0, -1));
    const key = path[path.length - 1];
    if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else delete asFields(parent)[key];
  }
  return discarded;
}

/** In a list the whole entry goes: half a rule would match more than its author meant. */
function pathToDiscard({ path }: Mistake): Mistake["path"] {
  const position = path.findIndex((step) => typeof step === "number");
  return position < 0 ? path : path.slice(0, position + 1);
}

function valueAt(document: unknown, path: Mistake["path"]): unknown {
  return path.reduce((value, step) => Reflect.get(Object(value), step), document);
}

function setValue(document: unknown, path: Mistake["path"], value: unknown): void {
  Reflect.set(Object(valueAt(document, path.slice(0, -1))), path[path.length - 1], value);
}

/** One thing that the schema has against a config. */
export interface Mistake {
  /** The keys and list positions that lead to the value. */
  path: (string | number)[];
  issue: v.GenericIssue;
}

/** The mistakes behind one of valibot's issues. Of a list, that is each bad entry and not the list as a whole. */
export function mistakesOf(issue: v.GenericIssue, above: Mistake["path"] = []): Mistake[] {
  const path = [...above, ...(issue.path ?? []).map((step) => step.key as string | number)];
  if (issue.message !== ONE_OR_MANY || !issue.issues) return [{ path, issue }];

  const [asOneValue, ...asList] = issue.issues;
  const causes = Array.isArray(issue.input) ? asList : [asOneValue];
  return causes.flatMap((cause) => mistakesOf(cause, path));
}

/** A mistake in words. */
export function describeMistake({ path, issue }: Mistake, messages: Messages): string {
  const say = messages.config;
  const key = path.join(".");
  if (issue.type === "strict_object" && issue.expected === "never") {
    const known = issue.message.split(" ");
    const nearest = nearestName(known)(String(issue.input));
    return nearest ? say.misspelledKey(key, nearest) : say.unknownKey(key, known);
  }
  if (issue.input === undefined) return say.missing(key);
  if (issue.input === null) return say.noValue(key);
  if (isRuleName(issue.message, messages)) {
    const describeRule = say.rules[issue.message];
    return say.brokenRule(key, describeRule(issue.received, String(issue.requirement)));
  }

  const expected = inPlainWords(issue.expected ?? issue.type, messages);
  return say.wrongValue(key, expected, inPlainWords(issue.received, messages));
}

/** A validation that was given no `rule(…)` has a sentence of valibot's as its message. */
function isRuleName(message: string, messages: Messages): message is RuleName {
  return Object.hasOwn(messages.config.rules, message);
}

/** valibot names types as JavaScript does, and puts a choice of values in parentheses. */
function inPlainWords(description: string, messages: Messages): string {
  const types: Record<string, string> = messages.config.types;
  return Object.hasOwn(types, description) ? types[description] : description.replace(/^\((.*)\)$/, "$1");
}
