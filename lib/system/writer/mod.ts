// The one writer. Undo, restore, `mv` and install change files through it and in no other way.
//
// A new file is written as a draft, flushed, and renamed into place. A note that exists is written in place, since only
// that keeps its creation time and attributes; a journal of its old and new bytes lets the next writer finish after a
// kill. What a virus scanner holds for a moment is tried again.
export { applyChange, applyTogether } from "./apply_together.ts";
export { tornFiles } from "./journal.ts";
export { DRAFT_PREFIX, JOURNAL_NAME } from "./names.ts";
export { ChangedMeanwhile, type Rewrite, Writer } from "./writer.ts";
