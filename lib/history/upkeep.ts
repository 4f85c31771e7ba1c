// What keeps the history small and sound. None of it runs while the user waits for a call.
import { DAY_MS, PIECE_BYTES } from "../system/mod.ts";
import { removeTurnsBefore } from "./forget.ts";
import { type History, loseCopies, makeRoom } from "./store/mod.ts";

/** So many looks are packed in one transaction, while other hooks wait. */
const LOOKS_AT_ONCE = 50;

/** Packs old versions until the deadline, applies `history.days`, makes room, and gives free space back to the disk. */
export function tidyUp(history: History, deadline: number): void {
  const isPacked = packOldVersions(history, deadline);
  history.db.transaction(() => {
    expireTurns(history);
    // What packing would save must not be taken from the versions.
    if (isPacked) makeRoom(history);
  });
  history.db.all("PRAGMA incremental_vacuum");
}

/** Stores each text that was changed as a delta on the text that followed it. Returns false if time ran out. */
function packOldVersions({ db, values, looks, contents, clock }: History, deadline: number): boolean {
  const latest = looks.latest();
  for (let done = values.get("packed") ?? 0; done < latest;) {
    const last = Math.min(done + LOOKS_AT_ONCE, latest);
    const isInTime = db.transaction(() => {
      for (const { before, after } of looks.found(done + 1, last)) {
        if (clock() > deadline) return false;
        const isSmall = Math.max(before?.size ?? 0, after?.size ?? 0) <= PIECE_BYTES;
        if (before?.content && after?.content && isSmall) contents.pack(before.content, after.content);
      }
      values.set("packed", done = last);
      return true;
    });
    if (!isInTime) return false;
  }
  return true;
}

/** Only a config that sets `history.days` lets turns expire. The user is told if a removed file's last copy goes along. */
function expireTurns(history: History): void {
  const { days } = history.settings;
  if (!days) return;
  const { removedFiles } = removeTurnsBefore(history, history.clock() - days * DAY_MS);
  if (removedFiles > 0) history.notices.add({ kind: "expired", count: removedFiles });
}

/**
 * Reads every copy back, the small ones first, until the deadline. A damaged one is given up, with a notice; if its
 * file is still there, that is read again. Returns how many copies there was no time for.
 */
export function verifyCopies(history: History, deadline: number): number {
  const { db, contents, lastSeen, notices } = history;
  const ids = [...contents.sizes()].sort((a, b) => a[1] - b[1]).map(([id]) => id);
  const suspect: number[] = [];
  let done = 0;
  for (; done < ids.length && history.clock() < deadline; done++) {
    if (!contents.isSound(ids[done])) suspect.push(ids[done]);
  }
  if (suspect.length === 0) return ids.length - done;

  db.transaction(() => {
    // Another process may have removed some meanwhile.
    const present = contents.sizes();
    const damaged = new Set(suspect.filter((id) => present.has(id) && !contents.isSound(id)));
    for (const { path, version } of lastSeen.filesAt("")) {
      if (damaged.has(version.content ?? 0)) lastSeen.markNotKept(path, "pending");
    }
    loseCopies(history, [...damaged], "damaged");
    if (damaged.size > 0) notices.add({ kind: "damaged", count: damaged.size });
  });
  return ids.length - done;
}
