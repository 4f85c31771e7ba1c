// The one writer. Undo, restore, `mv` and install change files only through it. Start with writer.ts.
// A new file is written as a draft, flushed, and renamed into place. An existing note is overwritten in place, since
// only that keeps its creation time and attributes; journal.ts stores its old and new bytes, so that the next writer
// can finish after a kill. apply_together.ts applies install's plan, all or none.
export { applyChange, applyTogether } from "./apply_together.ts";
export { tornFiles } from "./journal.ts";
export { DRAFT_PREFIX, JOURNAL_NAME } from "./names.ts";
export { ChangedMeanwhile, type Rewrite, Writer } from "./writer.ts";
