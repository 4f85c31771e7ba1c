// What install, doctor and `changes` do to a history, and say of it.
import { statfsSync } from "node:fs";
import {
  fitRoomToDisk,
  type History,
  MEGABYTE,
  raiseAlarms,
  readPendingFiles,
  retryWithoutRoom,
  roomOf,
  takeLook,
} from "../../history/mod.ts";
import { tryTo } from "../../system/mod.ts";
import { oneLine, someNames } from "../../text/mod.ts";

/** Does what a hook may not or has no time for: measures the disk, looks, and reads every file that is still unread. */
export function bringUpToDate(history: History, onProgress?: (done: number, total: number) => void): void {
  // Some network drives do not tell. The room then stays as it was.
  const disk = tryTo(() => statfsSync(history.state));
  if (disk.kind === "found" && disk.value.blocks > 0) fitRoomToDisk(history, disk.value.bavail * disk.value.bsize);
  takeLook(history);
  retryWithoutRoom(history);
  readPendingFiles(history, Infinity, onProgress);
  raiseAlarms(history);
}

/** How much the history holds, and what it could not restore. */
export function describeProtection(history: History): string[] {
  const { lastSeen, contents, db } = history;
  const say = history.vault.messages.history;
  const unprotected = [
    ...[...lastSeen.folders()].flatMap(([path, { notKept }]) => notKept ? [{ path: `${path}/`, notKept }] : []),
    ...lastSeen.filesNotKept().map(({ path, version }) => ({ path, notKept: version.notKept ?? "pending" })),
  ];

  const turns = db.get<{ count: number }>("SELECT count(*) AS count FROM turns")?.count ?? 0;
  const megabytes = (contents.usedBytes() / MEGABYTE).toFixed(1);
  const lines = [say.status(lastSeen.countKept(), turns, megabytes, Math.round(roomOf(history) / MEGABYTE))];
  for (const [reason, items] of Map.groupBy(unprotected, ({ notKept }) => notKept)) {
    lines.push(say.unprotected(items.length, say.notKept[reason], someNames(items.map(({ path }) => path), 3)));
  }
  return lines.map((line) => oneLine(line));
}
