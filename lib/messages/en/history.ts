import { shownCommand } from "../own_command.ts";
import { counted } from "../plural.ts";

/** How many files a turn added, changed, removed and moved. */
type Counts = Record<"added" | "changed" | "removed" | "moved", number>;

const notes = (count: number) => counted(count, "note", "notes");
const files = (count: number) => counted(count, "file", "files");

/** The history pack, and the commands `changes` and `history`. */
export default {
  failed: (reason: string) =>
    `history failed, so what happens now may not be undoable: ${reason}. Run ${shownCommand("doctor")}.`,
  snapshotUnfinished: (count: number) =>
    `The history has yet to read ${files(count)}, which could not be restored. ${
      shownCommand("install")
    } reads the rest.`,
  alarm: {
    removed: (count: number, names: string) => `This call removed ${notes(count)}: ${names}.`,
    emptied: (count: number, names: string) => `This call emptied ${notes(count)}: ${names}.`,
    replaced: (count: number, names: string) => `This call replaced the text of ${notes(count)}: ${names}.`,
    cutDown: (count: number, names: string) => `This call cut down ${notes(count)} by about half or more: ${names}.`,
    removedAttachment: (count: number, names: string) =>
      `This call removed ${counted(count, "attachment", "attachments")}: ${names}.`,
    removedFile: (count: number, names: string) =>
      `This call removed ${counted(count, "other file", "other files")}: ${names}.`,
    others: {
      added: (count: number, names: string) => `This call added ${notes(count)}: ${names}.`,
      changed: (count: number, names: string) => `This call changed ${notes(count)}: ${names}.`,
      removed: (count: number, names: string) => `This call removed ${notes(count)} that it named: ${names}.`,
      moved: (count: number, names: string) => `This call moved ${notes(count)}: ${names}.`,
    },
    notKept: (count: number, names: string) => `The history has no copy of ${files(count)} among these: ${names}.`,
    unsure: "It is not certain that the agent's call did this: the user or another session may have.",
    toAgent: (command: string) => `If that was not meant, take it back with \`${command}\`, and tell the user.`,
    askUser: "If that was not meant, tell the user, who can take it back. Do not take it back yourself.",
    toUser: (command: string) => `To take it back: \`${command}\``,
  },
  counts: (counts: Counts) =>
    Object.entries(counts).filter(([, count]) => count > 0)
      .map(([kind, count], index) => `${index === 0 ? files(count) : count} ${kind}`).join(", "),
  turnSummary: (turn: number, counts: string, options: string) =>
    `Turn ${turn}: ${counts}. ${shownCommand(`changes ${turn}${options}`)} shows it, ${
      shownCommand(`undo ${turn}${options}`)
    } takes it back.`,
  unsureSummary: (turn: number, count: number, options: string) =>
    `Turn ${turn}: ${files(count)} changed while it was unsure by whom. ${
      shownCommand(`changes ${turn}${options}`)
    } shows it.`,
  madeRoom: (count: number) =>
    `The history is full, so it has dropped ${
      counted(count, "older turn", "older turns")
    }. history.max_total_mb sets its size.`,
  wasUndone: (count: number) =>
    `An undo has taken back earlier changes to ${
      files(count)
    }. Read them again before you rely on them, and do not redo those changes unless asked:`,
  undone: {
    added: (path: string, _from: string) => `${path} is back`,
    changed: (path: string, _from: string) => `${path} was restored`,
    removed: (path: string, _from: string) => `${path} was removed`,
    moved: (path: string, from: string) => `${from} was moved back to ${path}`,
  },

  get noHistory() {
    return `this vault has no history. ${shownCommand("install --with history")} starts one`;
  },
  noSuchTurn: (name: string) => `there is no turn or call ${name}; ${shownCommand("changes")} lists them`,
  outsideVault: (path: string) => `${path} is not in the vault`,
  noChanges: "No changes are recorded.",
  noChangesThere: "No such changes are recorded.",
  badLimit: "--limit takes a whole number above 0",
  olderTurns: (count: number) => `${counted(count, "older turn is", "older turns are")} not shown; --limit shows more.`,
  turnTitle: (turn: number, time: string, label: string) => `Turn ${turn}, ${time}: ${label}`,
  labels: {
    agent: (words: string) => words ? `"${words}"` : "without a prompt",
    move: (words: string) => `mv ${words}`,
    outside: (_words: string) => "changes from outside",
    undo: (turns: string) => `undo of turn ${turns}`,
  },
  fromOutside: (count: number) => `${count} from outside`,
  onlyFolders: "only folders",
  kinds: { added: "added", changed: "changed", removed: "removed", moved: "moved" },
  marks: {
    outside: "from outside",
    unsure: "unsure whose",
    undone: "taken back",
    overwrote: "onto an existing file",
    call: (calls: string) => `call ${calls}`,
  },
  notKept: {
    off: "the history pack was not installed",
    pending: "not read yet",
    secret: "may hold keys",
    excluded: "excluded in the config",
    tooLarge: "larger than history.max_file_mb",
    noRoom: "no room within history.max_total_mb",
    placeholder: "only in the cloud",
    unreadable: "could not be read",
    forgotten: "forgotten on request",
    generated: "a folder of thousands of generated files",
  },
  noDifferences: {
    notKept: (why: string) => `The content was not kept (${why}).`,
    binary: "This is no text.",
    tooLong: "The differences are too many to show.",
  },
  page: {
    language: "en",
    title: (vault: string) => `Changes in ${vault}`,
    made: (time: string) => `As of ${time}. Removed text is struck out, and added text is underlined.`,
    openInObsidian: "Open in Obsidian",
    undoTurn: "To take back this turn:",
    undoFile: "Only this file:",
    moreFiles: (count: number, turn: number) => `And ${count} more: ${shownCommand(`changes ${turn}`)} lists them.`,
    written: (path: string) => `Wrote ${path}`,
    notOurs: (path: string) => `${path} exists and is no page of vault-hooks, so it was left as it is`,
  },

  noOldVersion: (path: string, turn: string) => `the history has no version of ${path} from before ${turn}`,
  pathOrBefore: "name a path, or give --before DATE",
  badDate: "--before takes a date as YYYY-MM-DD",
  forgotPath: (changes: number, present: number) =>
    `Forgot ${counted(changes, "change", "changes")}, and the present content of ${files(present)}. ` +
    "A file is kept again once it changes, unless history.exclude names it.",
  forgotTurns: (count: number) => `Forgot ${counted(count, "turn", "turns")}.`,
  lingersInLog: "forgotten, but the text stays in the write-ahead log until the running hooks end",

  progress: (done: number, total: number) => `First snapshot: ${done} of ${files(total)}`,
  status: (kept: number, turns: number, megabytes: string, limit: number) =>
    `History: ${files(kept)} and ${counted(turns, "turn", "turns")} are kept, in ${megabytes} of at most ${limit} MB.`,
  unprotected: (count: number, why: string, names: string) => `Not protected (${why}), ${count}: ${names}`,
  noSnapshot: "the history has no whole snapshot of the vault yet",
};
