// Turns valibot's issues into mistakes in the config, and describes them in the user's language.

import type * as v from "valibot";
import type { Messages } from "../messages/mod.ts";
import { nearestName } from "../text/mod.ts";
import { ONE_OR_MANY, type RuleName } from "./schema_parts.ts";

/** One place where a config breaks the schema. */
export interface Mistake {
  /** The keys and list positions that lead to the value. */
  path: (string | number)[];
  issue: v.GenericIssue;
}

/** The mistakes behind one of valibot's issues. For a list, each bad entry is a mistake, not the list as a whole. */
export function mistakesOf(issue: v.GenericIssue, above: Mistake["path"] = []): Mistake[] {
  const path = [...above, ...(issue.path ?? []).map((step) => step.key as string | number)];
  if (issue.message !== ONE_OR_MANY || !issue.issues) return [{ path, issue }];

  const [asOneValue, ...asList] = issue.issues;
  const causes = Array.isArray(issue.input) ? asList : [asOneValue];
  return causes.flatMap((cause) => mistakesOf(cause, path));
}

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

/** Only a validation with a `rule(…)` has a rule's name as its message. The others have valibot's own sentence. */
function isRuleName(message: string, messages: Messages): message is RuleName {
  return Object.hasOwn(messages.config.rules, message);
}

/** valibot names types as JavaScript does, and puts a choice of values in parentheses. */
function inPlainWords(description: string, messages: Messages): string {
  const types: Record<string, string> = messages.config.types;
  return Object.hasOwn(types, description) ? types[description] : description.replace(/^\((.*)\)$/, "$1");
}
