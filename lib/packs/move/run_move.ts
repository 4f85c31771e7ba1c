import { withReasons } from "../../system/mod.ts";
import { someNames } from "../../text/mod.ts";
import { hasUnfinishedMove, type Vault } from "../../vault/mod.ts";
import { applyMove, finishMove, type MoveSteps, SavedPlan, stepsOf } from "./apply_move.ts";
import { rememberMended } from "./mended_moves.ts";
import { type MovePlan, refusal } from "./move_plan.ts";
import { type MoveRequest, planRequest } from "./plan_request.ts";

/** What `mv` has done or, in a dry run, would do. */
export interface MoveOutcome {
  /** Absent if the command only finished a killed move. */
  plan?: MovePlan;
  /** The steps of a killed move that were finished first. */
  finished?: MoveSteps;
  /** Files whose links were not rewritten, because they changed after planning. */
  changedMeanwhile: string[];
}

/** Called before a move is written. `isRest` means that a killed move is being finished. */
export type OnPlan = (steps: MoveSteps, kind: { isRest: boolean }) => void;

/** Plans a request, and writes nothing. */
export function previewMove(vault: Vault, request: MoveRequest, skipUnreadable: boolean): MoveOutcome {
  if (hasUnfinishedMove(vault.root)) throw refusal((say) => say.unfinished);
  return { plan: planOrRefuse(vault, request, skipUnreadable), changedMeanwhile: [] };
}

/** Finishes a killed move, if there is one, and then carries out the request. `onPlan` is called before each. */
export function runMove(
  vault: Vault,
  request: MoveRequest,
  skipUnreadable: boolean,
  onPlan?: OnPlan,
): MoveOutcome {
  using saved = new SavedPlan(vault.root);
  const finished = saved.read();
  if (finished) onPlan?.(finished, { isRest: true });
  const changedMeanwhile = finished ? finishMove(vault, saved, finished) : [];

  // A repair after a killed move is most likely meant for that move. It is done now, and repeating it could undo it.
  const isSame = request.words.join("\0") === finished?.words.join("\0");
  if (finished && (isSame || request.repair || request.words.length === 0)) return { finished, changedMeanwhile };

  const plan = planOrRefuse(vault, request, skipUnreadable);
  const steps = stepsOf(plan, request.words);
  saved.write(steps);
  onPlan?.(steps, { isRest: false });
  changedMeanwhile.push(...applyMove(vault, saved, steps));
  if (request.mendedFile) rememberMended(request.mendedFile, plan);
  return { plan, finished, changedMeanwhile };
}

function planOrRefuse(vault: Vault, request: MoveRequest, skipUnreadable: boolean): MovePlan {
  const plan = planRequest(vault, request);
  if (plan.unreadable.length === 0 || skipUnreadable) return plan;
  throw refusal((say, messages) => {
    const files = withReasons(plan.unreadable, messages).map(({ path, reason }) => `${path} (${reason})`);
    return say.unreadable(someNames(files));
  });
}
