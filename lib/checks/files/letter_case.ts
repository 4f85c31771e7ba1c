import { withFolders } from "../../vault/vault_path.ts";
import type { CheckContext, Fault } from "./fault.ts";

/** Finds files and folders that are one on Windows and macOS, so that a sync merges them or drops one. */
export function checkLetterCase(files: string[], { say }: CheckContext): Fault[] {
  const faults: Fault[] = [];
  for (const [key, [first, ...others]] of Map.groupBy(withFolders(files), (path) => path.normalize().toLowerCase())) {
    for (const path of others) faults.push({ file: path, message: say.sameButForCase(first), subject: key });
  }
  return faults;
}
