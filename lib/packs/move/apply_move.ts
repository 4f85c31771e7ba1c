// Puts a move on disk: first the renames, then the new texts. A step that is done already is passed over.
import { reasonOf } from "../../messages/localized_error.ts";
import { entryAt } from "../../system/disk.ts";
import { currentText } from "../../system/file_change.ts";
import { look, namesIn } from "../../system/look.ts";
import { pathKey } from "../../system/paths.ts";
import { ChangedMeanwhile, type Rewrite, Writer } from "../../system/writer/mod.ts";
import { fingerprint } from "../../text/fingerprint.ts";
import { MOVE_PLAN_FILE } from "../../vault/own_paths.ts";
import { type Move, splitPath, type VaultRoots } from "../../vault/vault_path.ts";
import { refusal } from "./move_plan.ts";
import type { MoveSteps, SavedPlan } from "./saved_plan.ts";

/** Makes a move whose plan is saved. Gives the files that have changed since the plan, and were left as they are. */
export function applyMove(vault: VaultRoots, saved: SavedPlan, steps: MoveSteps): string[] {
  const writer = new Writer();
  try {
    // A rename fails if the target is on another drive, or on Windows if a program keeps the file open.
    writer.allOrNone(() => {
      for (const move of steps.renames) {
        if (isTaken(vault.root, move)) throw refusal((say) => say.exists(move.to));
        writer.move(`${vault.root}/${move.from}`, `${vault.root}/${move.to}`);
      }
    });
  } catch (error) {
    saved.clear();
    throw error;
  }
  return finishMove(vault, saved, { ...steps, renames: [] }, writer);
}

/** Does what is left of a move. Gives the files that have changed since the plan, and were left as they are. */
export function finishMove({ root }: VaultRoots, saved: SavedPlan, steps: MoveSteps, writer = new Writer()): string[] {
  try {
    writer.recover(root);
    for (const move of steps.renames) {
      if (!isTaken(root, move)) writer.move(`${root}/${move.from}`, `${root}/${move.to}`);
    }
    const changedMeanwhile: string[] = [];
    for (const [path, error] of writer.rewrite(root, openRewrites(root, steps, changedMeanwhile))) {
      if (!(error instanceof ChangedMeanwhile)) throw error;
      changedMeanwhile.push(path);
    }
    writer.flush();
    saved.clear();
    return changedMeanwhile;
  } catch (error) {
    throw refusal((say, messages) => say.stoppedMidway(reasonOf(error, messages), MOVE_PLAN_FILE));
  }
}

function isTaken(root: string, { from, to }: Move): boolean {
  // Where the file system ignores letter case, a file that is only respelled is at both paths at once.
  if (pathKey(from) === pathKey(to)) return namesIn(`${root}/${splitPath(to).folder}`).includes(splitPath(to).name);
  return entryAt(Deno, `${root}/${to}`) !== undefined;
}

/** The rewrites that are still to do. A file that has neither its old text nor its new one joins `changedMeanwhile`. */
function* openRewrites(root: string, steps: MoveSteps, changedMeanwhile: string[]): Generator<Rewrite> {
  const encoder = new TextEncoder();
  for (const { path, before, after } of steps.rewrites) {
    const file = look(() => currentText(`${root}/${path}`));
    const current = file.kind === "found" ? file.value : undefined;
    const byteOrderMark = current?.startsWith("\uFEFF") ? "\uFEFF" : "";
    const text = current?.slice(byteOrderMark.length);
    if (text === after) continue;
    if (text === undefined || fingerprint(text) !== before) changedMeanwhile.push(path);
    else yield { path, before: encoder.encode(current), after: encoder.encode(byteOrderMark + after) };
  }
}
