// Remembers which moves have had their links repaired, in the cases where a second repair would do harm.
//
// Say `Inbox/Plan.md` becomes `Budget.md`, and `Work/Budget.md` exists. The repair turns `[[Plan]]` into `[[Budget]]`.
// A second repair would take that for an old link to `Work/Budget.md`, and nothing in the notes tells the two apart.
import * as v from "valibot";
import { applyChange, currentText, pathKey, tryTo } from "../../system/mod.ts";
import { fingerprint } from "../../text/mod.ts";
import { linkName, type Move } from "../../vault/mod.ts";
import { type MovePlan, refusal } from "./move_plan.ts";

const MOST_REMEMBERED = 200;
const TEXTS_REMEMBERED = 50;

/** The file holds only fingerprints: of each move's two paths, and of some of the texts that the repair replaced. */
const fileSchema = v.object({
  format: v.literal(1),
  mended: v.array(v.object({ moves: v.array(v.tuple([v.string(), v.string()])), replaced: v.array(v.string()) })),
});
type Mended = v.InferOutput<typeof fileSchema>["mended"];

/** The moves whose old or new name is shared by another file. `files` may be listed before or after the moves. */
export function movesWithNamesakes(moved: Move[], files: string[]): Move[] {
  const nameOf = (path: string) => pathKey(linkName(path));
  const oldPaths = new Set(moved.map(({ from }) => from));
  const after = new Set([...files.filter((path) => !oldPaths.has(path)), ...moved.map(({ to }) => to)]);
  const byName = Map.groupBy(after, nameOf);
  return moved.filter(({ from, to }) =>
    [from, to].some((path) => byName.get(nameOf(path))?.some((other) => other !== to))
  );
}

/**
 * Throws if a move in the plan was repaired before. If a replaced text is back, that repair was undone and may be
 * redone.
 */
export function refuseSecondRepair(file: string, plan: MovePlan): void {
  if (plan.rewrites.length === 0) return;
  const texts = new Set(plan.rewrites.map(({ before }) => fingerprint(before)));
  const notUndone = read(file).filter(({ replaced }) => !replaced.some((text) => texts.has(text)));
  const mended = new Set(notUndone.flatMap(({ moves }) => moves.map(String)));
  const again = plan.moved.find((move) => mended.has(String(keysOf(move))));
  if (again) throw refusal((say) => say.repairedAlready(again.from, again.to));
}

/** Records a finished move or repair. Does nothing if the file cannot be written, as in an agent's sandbox. */
export function rememberMended(file: string, plan: MovePlan): void {
  tryTo(() => {
    const earlier = read(file);
    // Drop the records of files that have now moved again.
    const vacated = new Set(plan.moved.map(({ from }) => fingerprint(from)));
    const others = earlier.filter(({ moves }) => !moves.some(([, to]) => vacated.has(to)));
    const replaced = plan.rewrites.slice(0, TEXTS_REMEMBERED).map(({ before }) => fingerprint(before));
    const needsRecord = (plan.withNamesakes?.length ?? 0) > 0 && replaced.length > 0;
    if (!needsRecord && others.length === earlier.length) return;

    const mended = [...others, ...needsRecord ? [{ moves: plan.withNamesakes?.map(keysOf), replaced }] : []];
    applyChange(
      { path: file, text: `${JSON.stringify({ format: 1, mended: mended.slice(-MOST_REMEMBERED) })}\n` },
      new Date(),
    );
  });
}

function keysOf({ from, to }: Move): [string, string] {
  return [fingerprint(from), fingerprint(to)];
}

function read(file: string): Mended {
  const text = currentText(file);
  if (text === undefined) return [];
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), fileSchema), text);
  if (!parsed.success) throw refusal((say) => say.badPlanFile(file));
  return parsed.output.mended;
}
