// TODO
export { describeMove } from "./describe_move.ts";
export { type MoveOutcome, type OnPlan, previewMove, runMove } from "./run_move.ts";
