// Puts a move on disk: first the renames, then the new texts. Each step is one rename, and is passed over if it is done.
import { DRAFT_NAME } from "../../changes/what_is_followed.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import { currentText } from "../../system/file_change.ts";
import { exists, ifPresent, look, namesIn } from "../../system/look.ts";
import { pathKey } from "../../system/paths.ts";
import { fingerprint } from "../../text/fingerprint.ts";
import { foldersAbove, joinPath, type Move, splitPath, type VaultRoots } from "../../vault/vault_path.ts";
import { refusal } from "./move_plan.ts";
import { type MoveSteps, PLAN_FILE, type SavedPlan } from "./saved_plan.ts";

/** Makes a planned move. Gives the files that have changed since the plan, and were left as they are. */
export function applyMove(vault: VaultRoots, saved: SavedPlan, steps: MoveSteps): string[] {
  saved.write(steps);
  try {
    renameAllOrNone(vault.root, steps.renames);
  } catch (error) {
    saved.clear();
    throw error;
  }
  return finishMove(vault, saved, { ...steps, renames: [] });
}

/** Does what is left of a move. Gives the files that have changed since the plan, and were left as they are. */
export function finishMove(vault: VaultRoots, saved: SavedPlan, steps: MoveSteps): string[] {
  try {
    for (const move of steps.renames) {
      if (!isTaken(vault.root, move)) rename(vault.root, move, []);
    }
    const changedMeanwhile = steps.rewrites.filter((step) => !rewrite(vault, step)).map(({ path }) => path);
    saved.clear();
    return changedMeanwhile;
  } catch (error) {
    throw refusal((say, messages) => say.stoppedMidway(reasonOf(error, messages), PLAN_FILE));
  }
}

/** A rename fails if the target is on another drive, or on Windows if a program has the file open. */
function renameAllOrNone(root: string, moves: Move[]): void {
  const undoSteps: (() => void)[] = [];
  try {
    for (const move of moves) {
      if (isTaken(root, move)) throw refusal((say) => say.exists(move.to));
      rename(root, move, undoSteps);
    }
  } catch (error) {
    for (const undo of undoSteps.reverse()) undo();
    throw error;
  }
}

/** Makes the folders on the way, too. Adds to `undoSteps` what takes each step back. */
function rename(root: string, { from, to }: Move, undoSteps: (() => void)[]): void {
  for (const folder of foldersAbove(to).map((folder) => `${root}/${folder}`)) {
    if (exists(folder)) continue;
    Deno.mkdirSync(folder);
    undoSteps.push(() => Deno.removeSync(folder));
  }
  function step(source: string, target: string): void {
    Deno.renameSync(`${root}/${source}`, `${root}/${target}`);
    undoSteps.push(() => Deno.renameSync(`${root}/${target}`, `${root}/${source}`));
  }
  if (pathKey(from) !== pathKey(to)) return step(from, to);

  // Some file systems take a change of letter case for no change. A move that was killed may have got halfway.
  const halfway = `${to}.vault-hooks-respelling`;
  if (!exists(`${root}/${halfway}`)) step(from, halfway);
  step(halfway, to);
}

function isTaken(root: string, { from, to }: Move): boolean {
  // Where the file system ignores letter case, a file that is only respelled is at both paths at once.
  if (pathKey(from) === pathKey(to)) return namesIn(`${root}/${splitPath(to).folder}`).includes(splitPath(to).name);
  return ifPresent(() => Deno.lstatSync(`${root}/${to}`)) !== undefined;
}

/** By a draft and one rename, so that a kill leaves the old text or the new. False if the file has neither. */
function rewrite(vault: VaultRoots, { path, before, after }: MoveSteps["rewrites"][number]): boolean {
  const file = `${vault.root}/${path}`;
  const current = look(() => currentText(file));
  if (current.kind !== "found" || current.value === undefined) return false;
  const byteOrderMark = current.value.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = current.value.slice(byteOrderMark.length);
  if (text === after) return true;
  if (fingerprint(text) !== before) return false;

  const draft = `${vault.root}/${joinPath(splitPath(path).folder, DRAFT_NAME)}`;
  try {
    ifPresent(() => Deno.removeSync(draft));
    Deno.writeTextFileSync(draft, byteOrderMark + after, {
      createNew: true,
      mode: Deno.statSync(file).mode ?? undefined,
    });
    Deno.renameSync(draft, file);
  } catch (error) {
    ifPresent(() => Deno.removeSync(draft));
    throw error;
  }
  return true;
}
