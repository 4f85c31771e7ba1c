// An undo puts its plan into the journal before it writes. So one that is killed is finished by the next, from there.
import type { Entry } from "../../../changes/journal.ts";
import type { Ledger } from "../../../changes/ledger.ts";
import { recordDifferences } from "../../../changes/record_differences.ts";
import { scanVault } from "../../../changes/scan.ts";
import { type Difference, isOfFolder, sameContent } from "../../../changes/version.ts";
import { someNames } from "../../../text/some_names.ts";
import { foldersAbove } from "../../../vault/vault_path.ts";
import type { UndoRequest } from "./select_for_undo.ts";
import type { LeftPath, UndoPlan } from "./undo_plan.ts";
import { writeSteps } from "./write_steps.ts";

/** What an undo did. */
interface UndoResult {
  turn: number;
  steps: Difference[];
  left: LeftPath[];
}

/** Makes a plan the undo's own turn, and gives that. No file is touched yet. */
export function beginUndo(ledger: Ledger, plan: UndoPlan, request: UndoRequest, now: number): number {
  return ledger.db.transaction(() => {
    const turn = ledger.turns.add("undo", now);
    const turnsUndone = [...new Set(plan.reversed.map((entry) => entry.turn))].sort((a, b) => a - b);
    ledger.turns.setWords(turn, someNames(turnsUndone.map(String)));
    ledger.turns.setUnfinished(turn, JSON.stringify(request));
    for (const step of plan.steps) ledger.journal.add({ ...step, turn, author: "undo" });
    for (const entry of plan.reversed) ledger.journal.setUndoneBy(entry.id, turn);
    return turn;
  });
}

/** Does what is left to do of an undo. Hooks wait meanwhile, so that none takes its writes for someone else's. */
export function finishUndo(ledger: Ledger, turn: number, now: number): UndoResult {
  return ledger.db.transaction(() => {
    const planned = ledger.journal.ofTurn(turn);
    const left = writeSteps(ledger, planned);
    const leftPaths = new Set(left.map(({ path }) => path));
    ledger.journal.dropFromUndo(turn, [...leftPaths]);

    const differences = scanVault(ledger, Infinity);
    const steps: Entry[] = [];
    for (const step of planned.filter(({ path }) => !leftPaths.has(path))) {
      // A folder stays, without a word, if something newer lies in it.
      if (isOfFolder(step) && !step.after && ledger.states.folder(step.path)) ledger.journal.remove(step.id);
      else steps.push(step);
    }
    const others = notExplainedBy(steps, differences);
    recordDifferences(ledger, others, { turn: () => ledger.turns.add("outside", now), now });
    ledger.turns.setUnfinished(turn, null);
    return { turn, steps, left };
  });
}

/** The differences that someone else has made while the undo ran, or between a killed one and this. */
function notExplainedBy(steps: Difference[], differences: Difference[]): Difference[] {
  const stepAt = new Map(steps.map((step) => [step.path, step]));
  const madeFolders = new Set(steps.flatMap((step) => step.after ? foldersAbove(step.path) : []));
  return differences.flatMap((difference) => {
    const step = stepAt.get(difference.path);
    if (isOfFolder(difference)) return step || madeFolders.has(difference.path) ? [] : [difference];
    if (!step) {
      return [{ ...difference, movedFrom: stepAt.has(difference.movedFrom ?? "") ? undefined : difference.movedFrom }];
    }
    const before = step.after?.type === "folder" ? undefined : step.after;
    return sameContent(before, difference.after) ? [] : [{ path: step.path, before, after: difference.after }];
  });
}
