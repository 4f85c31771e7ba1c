// A prompt that starts with `ralph:` keeps the agent working until it says that it is done, for a bounded number of rounds.
import type { Reply } from "../../protocol/reply.ts";
import { countFired } from "./stats.ts";
import type { StepContext } from "./step_context.ts";

const LOOP_PREFIX = /^\s*ralph:/i;

/** Starts the loop for a prompt that asks for it, and ends it for any other. */
export function startLoop({ vault, store }: StepContext, prompt: string): Reply {
  const { loop, loop_marker, loop_rounds } = vault.config.workflow;
  const starts = loop && LOOP_PREFIX.test(prompt);
  store.update((session) => session.round = starts ? 1 : 0);
  return starts ? { context: [{ head: vault.messages.workflow.loopStarts(loop_marker, loop_rounds) }] } : {};
}

/** At a stop, asks for another round, unless the answer has the marker or the rounds are used up. */
export function continueLoop(context: StepContext, answer: string): Reply {
  const say = context.vault.messages.workflow;
  const { loop, loop_marker, loop_rounds } = context.vault.config.workflow;
  const round = context.store.update((session) => {
    const goesOn = loop && session.round > 0 && !answer.includes(loop_marker);
    const next = goesOn ? session.round + 1 : 0;
    session.round = next > loop_rounds ? 0 : next;
    return next;
  });
  if (round === 0) return {};
  if (round > loop_rounds) return { notices: [say.loopGaveUp(loop_rounds, loop_marker)] };
  countFired(context, "gate", "loop");
  return { context: [{ head: say.loopGoesOn(round, loop_rounds, loop_marker) }] };
}
