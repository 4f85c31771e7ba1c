import { shownCommand, shownUndo } from "../own_command.ts";
import { counted, plural } from "../plural.ts";

/** The `undo` command. */
export default {
  step: {
    added: (path: string, _from: string) => `bring back  ${path}`,
    changed: (path: string, _from: string) => `restore     ${path}`,
    removed: (path: string, _from: string) => `remove      ${path}`,
    moved: (path: string, from: string) => `move back   ${from} -> ${path}`,
  },
  keepsNewerText: (line: string) => `${line} (newer text is kept)`,
  moreSteps: (count: number) => `and ${count} more; --dry-run lists them all`,
  interrupted: "An earlier undo was interrupted. This finishes it:",
  question: "Take this back? [y/N]",
  yesWords: ["y", "yes"],
  declined: "Nothing was changed.",
  needsYes: "nothing was changed. There is no terminal to ask on, so add --yes to go ahead",
  turnOrSince: "name a turn or give --since, not both",
  contentMissing: "its content is no longer in the history",

  leftHead: (count: number) => plural(count, "1 file is left as it is:", `${count} files are left as they are:`),
  left: {
    changedSince: "it has changed since, and the two changes do not fit together",
    goneSince: "it has been removed or moved since",
    occupied: "another file now has the name that it was moved from",
    irreversible: "the history has no copy of it, so removing or replacing it could not be undone",
    unsure: "it may have been changed by you or by another session. Add --unsure to take it back too",
    unsafe: "this path is not one that an undo may write to",
    blocked: "something else stands in its way",
    notKept: (why: string) => `its earlier content was not kept (${why})`,
    failed: (reason: string) => `it could not be written (${reason})`,
  },
  withOldVersion: (reason: string, command: string) => `${reason}. The old version: ${command}`,

  nothingToDo: "There is nothing to take back.",
  get nothingDone() {
    return `Nothing was taken back. To go further back, name a turn that ${shownCommand("changes")} lists.`;
  },
  dryRun: (count: number) => `Dry run: this would take back ${counted(count, "change", "changes")}.`,
  done: (count: number, turn: number) =>
    `Took back ${counted(count, "change", "changes")}. ${shownUndo(turn)} reverses this undo.`,
};
