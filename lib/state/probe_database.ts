import type { Reply } from "../protocol/reply.ts";
import { ifPresent, statOf } from "../system/files.ts";
import { type Format, withDatabase } from "./database.ts";

/** Proves to `doctor` that a hook can write its file, and that the file is sound. It creates none. */
export function probeDatabase(state: string, format: Format): Reply {
  ifPresent(() => Deno.removeSync(Deno.makeTempFileSync({ dir: state })));
  if (!statOf(`${state}/${format.file}`)?.size) return {};
  withDatabase(state, format, { mode: "create" }, (db) => {
    const verdict = db.get<{ quick_check: string }>("PRAGMA quick_check(1)")?.quick_check;
    if (verdict !== "ok") throw new Error(`corrupt: ${verdict}`);
  });
  return {};
}
