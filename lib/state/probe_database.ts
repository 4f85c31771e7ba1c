import { LocalizedError } from "../messages/localized_error.ts";
import { ifPresent, statIfPresent } from "../system/look.ts";
import { type Format, withDatabase } from "./database.ts";

/** Proves to `doctor` that a hook can write its file, and that the file is sound. It creates none. Throws if not. */
export function probeDatabase(state: string, format: Format): Record<string, never> {
  ifPresent(() => Deno.removeSync(Deno.makeTempFileSync({ dir: state })));
  const path = `${state}/${format.file}`;
  if (!statIfPresent(path)?.size) return {};

  withDatabase(state, format, "create", (db) => {
    const verdict = db.get<{ quick_check: string }>("PRAGMA quick_check(1)")?.quick_check ?? "";
    if (verdict !== "ok") throw new LocalizedError((messages) => messages.files.databaseDamaged(path, verdict));
  });
  return {};
}
