// A move writes its whole plan into one file of the vault before it touches anything. So one that is killed can be
// finished from there. The file is also the lock that makes a second move wait.
import * as v from "valibot";
import { openLocked, readInto } from "../../system/disk.ts";
import { ifPresent, look } from "../../system/look.ts";
import { cleanFolder } from "../../system/paths.ts";
import { writeAll } from "../../system/stdio.ts";
import { fingerprint } from "../../text/fingerprint.ts";
import { MOVE_PLAN_FILE } from "../../vault/own_paths.ts";
import { isVisible } from "../../vault/vault_path.ts";
import { type MovePlan, refusal } from "./move_plan.ts";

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

    const steps = look(() => v.parse(stepsSchema, JSON.parse(text)));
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
