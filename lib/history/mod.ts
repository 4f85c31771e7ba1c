// The history: what was on the disk at every look, and which calls were running meanwhile.
//
// It stores facts (`facts.ts`). `observe/` gathers them and `store/` keeps them. Who made a change is an opinion, which
// `authors.ts` works out when `timeline.ts` reads the facts back. `alarms.ts` finds the losses among them.
//
// Code costs a hook time even if it does not run, so four parts have entries of their own. `observe/mod.ts` only records.
// `past/mod.ts` finds things by name and by time, `restore/mod.ts` is undo and restore, and `store/upkeep.ts` packs,
// thins out, verifies and forgets.
export { type LostFile, ownerOf, raiseAlarms, stillLost } from "./alarms.ts";
export { type Change, changesAtOnce, changesOf, lastEntryOf } from "./changes.ts";
export { type Author, type Call, nameOfCall, type Reach, type Turn } from "./facts.ts";
export { beginMove, halfDoneJobs } from "./jobs.ts";
export { isVaultNote } from "./losses.ts";
export { observe, turnOf } from "./observe/events.ts";
export { followLinkedFolders, takeLook } from "./observe/look.ts";
export { reachOf } from "./observe/reach.ts";
export { readPendingFiles, retryWithoutRoom, versionOfInfo } from "./observe/read_files.ts";
export type { Contents } from "./store/contents.ts";
export { LEDGER } from "./store/format.ts";
export { LOSSES, type Notice } from "./store/notices.ts";
export { type History, withHistory } from "./store/open.ts";
export { fitRoomToDisk, MEGABYTE, pathsOfCopies, roomOf } from "./store/room.ts";
export { entriesOfCall, entriesOfTurn, type Entry, isUndone, readEntries, timeOf } from "./timeline.ts";
export { type Difference, digestOf, isKept, isOfFolder, sameContent, type Version } from "./versions.ts";
