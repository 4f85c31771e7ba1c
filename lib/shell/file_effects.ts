// The effects that programs, cmdlets and redirections have in common.
import type { FileEffect } from "./command.ts";

/** SCSI, IDE, virtio and Xen disks, NVMe, macOS' disks, SD cards and mapped volumes. */
const DISK = /^\/dev\/(?:[shv]d[a-z]|xvd|nvme|r?disk|mmcblk|mapper)/;

/** The same effect on several paths. */
export function effectOnEach(
  action: FileEffect["action"],
  paths: string[],
  details: Partial<FileEffect> = {},
): FileEffect[] {
  return paths.map((path) => ({ action, path, ...details }));
}

/** The effects of moving or copying. Only the disk can tell whether the target is a folder, so both cases are given. */
export function transferEffects(sources: string[], target: string, { move }: { move: boolean }): FileEffect[] {
  const inTarget = sources.map((source) => `${target}/${source.split(/[\\/]/).findLast(Boolean)}`);
  const writes = effectOnEach("write", [target, ...inTarget], { isTarget: true });
  if (!move) return writes;
  return [...effectOnEach("move", sources, { to: target, recursive: "known" }), ...writes];
}

/** Whether a path is a disk or a partition. */
export function isDisk(path: string): boolean {
  return DISK.test(path);
}
