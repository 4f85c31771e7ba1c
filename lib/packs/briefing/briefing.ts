import type { Reply } from "../../protocol/reply.ts";
import { hasUnfinishedMove, type Vault } from "../../vault/open_vault.ts";
import { describeFailures, describeSurvey } from "./describe_survey.ts";
import { survey } from "./survey.ts";

/** Tells the agent what in the vault needs attention, and the user what could not be looked at. */
export async function briefing(vault: Vault, now: Date): Promise<Reply> {
  const found = await survey(vault, now);
  return { context: describeSurvey(vault, now, found), notices: describeFailures(found, vault.messages) };
}

/** Tells both that links are broken because a `mv` was killed, if one was. */
export function halfDoneMove({ root, messages }: Vault): Reply {
  const { halfDone } = messages.move;
  return hasUnfinishedMove(root) ? { notices: [halfDone], context: [{ head: halfDone }] } : {};
}
