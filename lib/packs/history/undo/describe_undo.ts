import { changesOf } from "../../../changes/change.ts";
import type { Entry } from "../../../changes/journal.ts";
import type { Difference } from "../../../changes/version.ts";
import type { Messages } from "../../../messages/en.ts";
import { ownCommand } from "../../../messages/own_command.ts";
import { quoteArgument } from "../../../shell/quote_argument.ts";
import { whyUnreadable } from "../../../system/look.ts";
import type { LeftPath } from "./undo_plan.ts";

/** An undo's steps, one line for each file. */
export function describeSteps(steps: Difference[], merged: Set<string>, messages: Messages): string[] {
  const say = messages.undo.step;
  const entries = steps.map((step, id): Entry => ({ ...step, id, turn: 0, author: "undo" }));
  return changesOf(entries).map(({ kind, path, from = "" }) => {
    const line = say[kind](path, from);
    return merged.has(path) ? messages.undo.keepsNewerText(line) : line;
  });
}

/** Why a path is left and, where there is an old version, how to get it. */
export function describeLeft({ reason, entry }: LeftPath, messages: Messages): string {
  const say = messages.undo;
  if (reason.kind === "notKept") return say.left.notKept(messages.history.notKept[reason.why]);
  if (reason.kind === "failed") return say.left.failed(whyUnreadable(reason.error, messages));
  if (!entry?.before?.content) return say.left[reason.kind];
  return say.withOldVersion(
    say.left[reason.kind],
    ownCommand(`history show ${entry.turn} ${quoteArgument(entry.path)}`),
  );
}
