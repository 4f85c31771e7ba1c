import type { Messages } from "../messages/mod.ts";
import { fitContext, type Section } from "../text/mod.ts";

/** What a hook has to say. An empty reply means that all is well. */
export interface Reply {
  /** For the agent. At a stop, it keeps the agent working. */
  context?: Section[];
  /** For the agent, on every turn. A client that has a system prompt to offer puts it there. */
  standing?: Section[];
  /** From a hook in the background: wakes the idle agent with this. */
  wake?: Section[];
  /** For the user. */
  notices?: string[];
  /** Before a tool call: ask the user, or refuse. There is no "allow". `howToAllow` is told if nobody can be asked. */
  permission?: { decision: "ask" | "deny"; reason: Section[]; howToAllow?: string };
  /** What to do once the reply is out, such as to note that something has been told. */
  onceSent?: (() => Promise<void>)[];
}

/** What several hooks, or several parts of one, have to say, as one reply. */
export function joinReplies(replies: Reply[]): Reply {
  const joined: Reply = {
    context: replies.flatMap((reply) => reply.context ?? []),
    notices: [...new Set(replies.flatMap((reply) => reply.notices ?? []))],
    onceSent: replies.flatMap((reply) => reply.onceSent ?? []),
  };
  // Each of the other fields comes from one hook alone.
  return Object.assign({}, ...replies, joined);
}

/** Sections as the text that an agent gets. No sections give "". */
export function withinBudget(sections: Section[], messages: Messages): string {
  return fitContext(sections, messages.hooks.leftOut);
}

/** A reply's notices as the text that the user sees. */
export function noticeText(reply: Reply, messages: Messages): string {
  const sections = (reply.notices ?? []).map((notice, index) => ({
    head: index === 0 ? `vault-hooks: ${notice}` : notice,
  }));
  return withinBudget(sections, messages);
}
