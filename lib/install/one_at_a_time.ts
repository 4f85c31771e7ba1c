import { openLocked } from "../system/disk.ts";
import { homeFolder } from "../system/environment.ts";
import { look } from "../system/look.ts";

const LOCK_FILE = ".vault-hooks-install.lock";

/** Runs `work` while no other install of this user does. Both would read the same files, and one's write be lost. */
export async function oneAtATime<T>(work: () => Promise<T>): Promise<T> {
  const path = `${homeFolder()}/${LOCK_FILE}`;
  // A home folder that takes no file takes no settings either.
  const lock = look(() => openLocked(Deno, path));
  try {
    return await work();
  } finally {
    if (lock.kind === "found") {
      Deno.removeSync(path);
      lock.value.close();
    }
  }
}
