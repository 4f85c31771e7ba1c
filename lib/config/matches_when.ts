import { matchGlobs } from "../system/mod.ts";
import type { When } from "./config_schema.ts";
import { testPattern } from "./user_pattern.ts";

/** An event, in the form that the config's rules and exceptions are matched against. */
export interface RuleEvent {
  event?: When["event"][number];
  tool?: string;
  /** A vault path, or an absolute path if the file is outside the vault. */
  path?: string;
  text?: string;
}

/** Whether an event meets every condition of a rule's `when`. Throws if the `text` pattern takes too long. */
export function matchesWhen(when: Partial<When>, happened: RuleEvent): boolean {
  if (when.event?.length && !when.event.some((name) => name === happened.event)) return false;
  if (!fitsAny(when.tool, happened.tool) || !fitsAny(when.path, happened.path)) return false;
  return when.text === undefined || testPattern(when.text, happened.text ?? "");
}

function fitsAny(globs: string[] | undefined, value: string | undefined): boolean {
  if (!globs?.length) return true;
  return value !== undefined && matchGlobs(globs)(value);
}
