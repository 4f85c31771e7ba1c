import type { Ledger } from "../changes/ledger.ts";
import { observeNow } from "../changes/observe.ts";
import type { Turn } from "../changes/turns.ts";
import { type Difference, isOfFolder } from "../changes/version.ts";
import type { Messages } from "../messages/en.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { turnTitle } from "../packs/history/list_turns.ts";
import { describeLeft, describeSteps } from "../packs/history/undo/describe_undo.ts";
import { planUndo } from "../packs/history/undo/plan_undo.ts";
import { beginUndo, finishUndo } from "../packs/history/undo/run_undo.ts";
import { selectForUndo, type UndoRequest } from "../packs/history/undo/select_for_undo.ts";
import type { LeftPath } from "../packs/history/undo/undo_plan.ts";
import { print } from "../system/stdio.ts";
import { type ExitCode, printLines } from "./command.ts";
import type { StateOptions } from "./state_of.ts";
import { readHistory, withHistory } from "./with_history.ts";

interface UndoOptions extends StateOptions, Omit<UndoRequest, "turn"> {
  dryRun?: boolean;
  yes?: boolean;
}

/** What was done or, in a dry run, would be. */
interface Outcome {
  /** The undo's own turn, if there was one. */
  turn?: number;
  steps: Difference[];
  left: LeftPath[];
}

/** A plan is shown whole only in a dry run. */
const LINES_SHOWN = 40;

/** Takes back a turn, a call, a path, or all since a turn. It shows its plan first. */
export function undo(options: UndoOptions, turn?: string): Promise<ExitCode> {
  if (turn !== undefined && options.since !== undefined) {
    throw new LocalizedError((messages) => messages.undo.turnOrSince);
  }
  return (options.dryRun ? readHistory : withHistory)(options, (ledger) => {
    const request = { turn, since: options.since, path: options.path, unsure: options.unsure };
    const interrupted = ledger.turns.unfinishedUndo();
    const outcome = interrupted ? resume(ledger, interrupted, request, options) : takeBack(ledger, request, options);
    if (!outcome) return 2;
    report(outcome, options, ledger.vault.messages);
    return outcome.left.length > 0 ? 1 : 0;
  });
}

/** Gives undefined if the user does not go ahead. */
function takeBack(ledger: Ledger, request: UndoRequest, options: UndoOptions): Outcome | undefined {
  const { messages } = ledger.vault;
  observeNow(ledger, Date.now());
  const selection = selectForUndo(ledger, request);
  const plan = planUndo(ledger, selection);
  const turns = new Set([...selection.entries, ...selection.doubtful].map((entry) => entry.turn));
  const titles = [...turns].flatMap((id) => ledger.turns.get(id) ?? []).map((turn) => turnTitle(turn, messages));
  showPlan(titles, describeSteps(plan.steps, plan.merged, messages), options, messages);

  if (options.dryRun || plan.reversed.length === 0) return plan;
  if (plan.steps.length > 0 && !mayGoAhead(plan, options, messages)) return undefined;
  // Pinned, so that finishing it after a kill cannot go on to an earlier turn.
  const pinned = request.turn ?? request.since ? request : { ...request, turn: String([...turns][0]) };
  const result = finishUndo(ledger, beginUndo(ledger, plan, pinned, Date.now()), Date.now());
  return { ...result, left: [...plan.left, ...result.left] };
}

/** Finishes an undo that was killed. Then it does what is asked now or, if that names nothing, what was asked then. */
function resume(ledger: Ledger, interrupted: Turn, request: UndoRequest, options: UndoOptions): Outcome | undefined {
  const { messages } = ledger.vault;
  const plan = { steps: ledger.journal.ofTurn(interrupted.id), left: [] };
  showPlan([messages.undo.interrupted], describeSteps(plan.steps, new Set(), messages), options, messages);
  if (options.dryRun) return plan;
  if (!mayGoAhead(plan, options, messages)) return undefined;

  const first = finishUndo(ledger, interrupted.id, Date.now());
  const namesNothing = (request.turn ?? request.since ?? request.path) === undefined;
  const rest = takeBack(ledger, namesNothing ? JSON.parse(interrupted.unfinished ?? "{}") : request, options);
  if (!rest) return undefined;
  const triedAgain = new Set([...rest.steps, ...rest.left].map(({ path }) => path));
  const left = [...first.left.filter(({ path }) => !triedAgain.has(path)), ...rest.left];
  return { turn: rest.turn ?? first.turn, steps: [...first.steps, ...rest.steps], left };
}

function showPlan(titles: string[], lines: string[], options: UndoOptions, messages: Messages): void {
  const isAsking = !options.dryRun && !options.yes;
  if (lines.length === 0 || (options.json && !isAsking)) return;
  const shown = options.dryRun ? lines : lines.slice(0, LINES_SHOWN);
  const more = lines.length > shown.length ? [messages.undo.moreSteps(lines.length - shown.length)] : [];
  printLines([...titles, ...[...shown, ...more].map((line) => `  ${line}`)], options.json ? Deno.stderr : undefined);
}

function mayGoAhead({ left }: Outcome, options: UndoOptions, messages: Messages): boolean {
  if (options.yes) return true;
  printLines(leftLines(left, messages), Deno.stderr);
  if (!Deno.stdin.isTerminal()) {
    print(`vault-hooks: ${messages.undo.needsYes}`, Deno.stderr);
    return false;
  }
  const answer = prompt(messages.undo.question)?.trim().toLowerCase() ?? "";
  const agrees = messages.undo.yesWords.includes(answer);
  if (!agrees) print(messages.undo.declined, Deno.stderr);
  return agrees;
}

function report({ turn, steps, left }: Outcome, options: UndoOptions, messages: Messages): void {
  const restored = steps.filter((step) => !isOfFolder(step)).map((step) => step.path).sort();
  if (options.json) {
    const skipped = left.map((entry) => ({ path: entry.path, reason: describeLeft(entry, messages) }));
    return print(JSON.stringify({ restored, skipped, turn: turn?.toString() }));
  }
  const say = messages.undo;
  const count = describeSteps(steps, new Set(), messages).length;
  let closing = left.length > 0 ? say.nothingDone : say.nothingToDo;
  if (steps.length > 0) closing = turn === undefined ? say.dryRun(count) : say.done(count, turn);
  printLines([...leftLines(left, messages), closing]);
}

function leftLines(left: LeftPath[], messages: Messages): string[] {
  if (left.length === 0) return [];
  return [
    messages.undo.leftHead(left.length),
    ...left.map((entry) => `  ${entry.path}: ${describeLeft(entry, messages)}`),
  ];
}
