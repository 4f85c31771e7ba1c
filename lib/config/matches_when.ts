import { matchGlobs } from "../system/match_globs.ts";
import type { When } from "./when_schema.ts";

/** Something that happened, as rules see it. */
export interface Occasion {
  event?: When["event"][number];
  tool?: string;
  /** A vault path, or an absolute one if it is outside. */
  path?: string;
  text?: string;
}

/** Patterns look at no more than this, so that a huge prompt or file cannot stall a hook. */
const MAX_TEXT = 100_000;

/** Whether an occasion meets every condition that a rule's `when` has. */
export function matchesWhen(when: Partial<When>, { event, tool, path, text = "" }: Occasion): boolean {
  const { event: events = [], tool: tools = [], path: paths = [] } = when;
  return (events.length === 0 || events.some((name) => name === event)) &&
    (tools.length === 0 || (tool !== undefined && matchGlobs(tools)(tool))) &&
    (paths.length === 0 || (path !== undefined && matchGlobs(paths)(path))) &&
    (when.text === undefined || new RegExp(when.text.normalize(), "im").test(text.slice(0, MAX_TEXT).normalize()));
}
