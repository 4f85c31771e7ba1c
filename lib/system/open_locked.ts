import { statIfPresent } from "./look.ts";

/** Opens a file, made if need be, once no other process holds it. The holder may remove it before it closes it. */
export function openLocked(path: string): Deno.FsFile {
  for (;;) {
    const file = Deno.openSync(path, { read: true, write: true, create: true });
    file.lockSync(true);
    // The process that held the lock has removed the file, and a third may have made it anew.
    if (statIfPresent(path)?.ino === file.statSync().ino) return file;
    file.close();
  }
}
