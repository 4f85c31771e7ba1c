import type { Trigger } from "../../protocol/trigger.ts";

/** Triggers that differ only in their tools share one entry in the settings. */
export function joinTriggers(triggers: Trigger[]): Trigger[] {
  const joined: Trigger[] = [];
  for (const trigger of triggers) {
    const alike = joined.find((other) => differOnlyInTools(other, trigger));
    if (alike?.tools && trigger.tools) alike.tools = [...alike.tools, ...trigger.tools];
    else joined.push({ ...trigger });
  }
  return joined;
}

/** A trigger without tools is for all of them, or for no call at all, so it has no list to join. */
function differOnlyInTools(a: Trigger, b: Trigger): boolean {
  if (!a.tools || !b.tools) return false;
  return a.event === b.event && a.program === b.program && a.timeoutSeconds === b.timeoutSeconds && a.wakes === b.wakes;
}
