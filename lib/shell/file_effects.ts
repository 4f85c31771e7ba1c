// The effects that programs, cmdlets and redirections have in common.
import type { PatchedFile } from "../text/parse_patch.ts";
import type { FileEffect, Transfer } from "./command.ts";
import { STAR } from "./words.ts";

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
export function transferEffects(target: string, transfer: Transfer): FileEffect[] {
  const { sources, move } = transfer;
  const intoFolder = transfer.intoFolder || /[\\/]$/.test(target);
  const writes: FileEffect[] = [
    { action: "write", path: target, isTarget: true, transfer: { ...transfer, intoFolder } },
    ...effectOnEach("write", sources.map((source) => `${target}/${nameInTarget(source)}`), { isTarget: true }),
  ];
  if (!move) return writes;
  return [...effectOnEach("move", sources, { to: target, recursive: "known" }), ...writes];
}

/** The effects of a patch, or of a tool's edit, on one file. */
export function editEffects({ path, removed, movedFrom, meantAsNew }: PatchedFile): FileEffect[] {
  if (removed) return [{ action: "delete", path }];
  if (!movedFrom) return [{ action: "write", path, meantAsNew }];
  const transfer = { sources: [movedFrom], move: true, overwrites: true };
  return [{ action: "move", path: movedFrom, to: path }, { action: "write", path, isTarget: true, transfer }];
}

/** `folder/.` and `..` are ways to name all that is in a folder. */
function nameInTarget(source: string): string {
  const name = source.split(/[\\/]/).findLast(Boolean) ?? "";
  return name === "." || name === ".." ? STAR : name;
}

/** Whether a path is a disk or a partition. */
export function isDisk(path: string): boolean {
  return DISK.test(path);
}
