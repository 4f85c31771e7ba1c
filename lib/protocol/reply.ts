import { fitContext, oneLine, type Section } from "../text/fit_context.ts";
import type { Say } from "../vault/open_vault.ts";

/** What a hook has to say. An empty reply means that all is well. */
export interface Reply {
  /** For the agent. On Stop, it keeps the agent working. */
  context?: Section[];
  /** For the agent, on every turn. A client that has a system prompt to offer puts it there. */
  standing?: Section[];
  /** From a hook in the background: wakes the idle agent with this. */
  wake?: Section[];
  /** For the user. */
  notices?: string[];
  /** Before a tool call: ask the user, or refuse. There is no "allow". */
  permission?: { decision: "ask" | "deny"; reason: Section[] };
}

/** Sections as the text that an agent gets. */
export function withinBudget(sections: Section[], say: Say): string {
  return fitContext(sections, (count) => say(`(${count} more not shown)`, `(${count} weitere nicht gezeigt)`));
}

/** The client's form of a reply, or undefined for silence. */
export function encodeReply(
  eventName: string,
  reply: Reply,
  say: Say,
  client = "",
): Record<string, unknown> | undefined {
  const fit = (sections: Section[]) => withinBudget(sections, say);
  const output: Record<string, unknown> = {};
  const specific: Record<string, string> = {};
  const { standing = [] } = reply;
  const context = [...client === "pi" ? [] : standing, ...reply.context ?? []];
  if (client === "pi" && standing.length > 0) output.systemPrompt = fit(standing);
  if (context.length > 0) {
    if (eventName === "Stop") Object.assign(output, { decision: "block", reason: fit(context) });
    else specific.additionalContext = fit(context);
  }
  if (reply.permission) {
    specific.permissionDecision = reply.permission.decision;
    specific.permissionDecisionReason = fit(reply.permission.reason);
  }
  if (Object.keys(specific).length > 0) output.hookSpecificOutput = { hookEventName: eventName, ...specific };
  if (reply.notices?.length) {
    output.systemMessage = fit(reply.notices.map((notice) => ({ head: oneLine(`vault-hooks: ${notice}`) })));
  }
  return Object.keys(output).length > 0 ? output : undefined;
}
