import type { Say } from "../vault/open_vault.ts";
import { fitContext, oneLine, type Section } from "./fit_context.ts";

/** What a hook has to say. An empty reply means that all is well. */
export interface Reply {
  /** For the agent. On Stop, it keeps the agent working. */
  context?: Section[];
  /** For the user. */
  notices?: string[];
  /** Before a tool call: ask the user, or refuse. There is no "allow". */
  permission?: { decision: "ask" | "deny"; reason: Section[] };
}

/** The client's form of a reply, or undefined for silence. */
export function encodeReply(eventName: string, reply: Reply, say: Say): Record<string, unknown> | undefined {
  const fit = (sections: Section[]) =>
    fitContext(sections, (count) => say(`(${count} more not shown)`, `(${count} weitere nicht gezeigt)`));
  const output: Record<string, unknown> = {};
  const specific: Record<string, string> = {};
  if (reply.context?.length) {
    if (eventName === "Stop") Object.assign(output, { decision: "block", reason: fit(reply.context) });
    else specific.additionalContext = fit(reply.context);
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
