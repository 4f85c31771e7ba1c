// Puts a move on disk: first the renames, then the new texts. A step that is done already is passed over.
import * as v from "valibot";
import { reasonOf } from "../../messages/mod.ts";
import {
  ChangedMeanwhile,
  cleanFolder,
  currentText,
  entryAt,
  ifPresent,
  namesIn,
  openLocked,
  pathKey,
  readInto,
  type Rewrite,
  tryTo,
  writeAll,
  Writer,
} from "../../system/mod.ts";
import { fingerprint } from "../../text/mod.ts";
import { isVisible, type Move, MOVE_PLAN_FILE, splitPath, type VaultRoots } from "../../vault/mod.ts";
import { type MovePlan, refusal } from "./move_plan.ts";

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
    const file = tryTo(() => currentText(`${root}/${path}`));
    const current = file.kind === "found" ? file.value : undefined;
    const byteOrderMark = current?.startsWith("\uFEFF") ? "\uFEFF" : "";
    const text = current?.slice(byteOrderMark.length);
    if (text === after) continue;
    if (text === undefined || fingerprint(text) !== before) changedMeanwhile.push(path);
    else yield { path, before: encoder.encode(current), after: encoder.encode(byteOrderMark + after) };
  }
}

// A move writes its whole plan into one file of the vault before it touches anything. So one that is killed can be
// finished from there. The file is also the lock that makes a second move wait.

const FORMAT = 1;

/** Anyone who can write to the vault can write this file. Whatever it says, a move stays among the notes. */
const plainPath = v.pipe(v.string(), v.check((path) => path !== "" && cleanFolder(path) === path && isVisible(path)));

const stepsSchema = v.object({
  format: v.literal(FORMAT),
  /** The operands of the command, by which it is known when it is given again. */
  words: v.array(v.string()),
  renames: v.array(v.object({ from: plainPath, to: plainPath })),
  /** `before` is the fingerprint of the text that `after` is to replace. */
  rewrites: v.array(v.object({ path: plainPath, before: v.string(), after: v.string() })),
});

/** What there is to do on disk. */
export type MoveSteps = v.InferOutput<typeof stepsSchema>;

/** A plan as it is saved. */
export function stepsOf({ renames, rewrites }: MovePlan, words: string[]): MoveSteps {
  const texts = rewrites.map(({ path, before, after }) => ({ path, before: fingerprint(before), after }));
  return { format: FORMAT, words, renames, rewrites: texts };
}

/** The open and locked file of the plan. When it is disposed of, it goes away unless it holds steps. */
export class SavedPlan {
  private readonly path: string;
  private readonly file: Deno.FsFile;

  /** Waits until no other move runs. */
  constructor(root: string) {
    this.path = `${root}/${MOVE_PLAN_FILE}`;
    if (ifPresent(() => Deno.lstatSync(this.path))?.isSymlink) throw refusal((say) => say.badPlanFile(MOVE_PLAN_FILE));
    this.file = openLocked(Deno, this.path);
  }

  /** The steps of a move that was killed, if there was one. Throws if they make no sense. */
  read(): MoveSteps | undefined {
    this.file.seekSync(0, Deno.SeekMode.Start);
    const text = new TextDecoder().decode(readInto(this.file, new Uint8Array(this.file.statSync().size)));
    // Without its line feed it was killed while it wrote this, and so before its first step.
    if (!text.endsWith("\n")) {
      this.clear();
      return undefined;
    }

    const steps = tryTo(() => v.parse(stepsSchema, JSON.parse(text)));
    if (steps.kind !== "found") throw refusal((say) => say.badPlanFile(MOVE_PLAN_FILE));
    return steps.value;
  }

  write(steps: MoveSteps): void {
    this.clear();
    writeAll(new TextEncoder().encode(`${JSON.stringify(steps)}\n`), this.file);
    this.file.syncSync();
  }

  clear(): void {
    this.file.truncateSync();
    this.file.seekSync(0, Deno.SeekMode.Start);
  }

  [Symbol.dispose](): void {
    if (this.file.statSync().size === 0) Deno.removeSync(this.path);
    this.file.close();
  }
}
