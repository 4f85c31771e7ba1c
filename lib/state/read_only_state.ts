// An agent's sandbox lets its commands read the state folder, and not write there. SQLite has to write even to read.
import { LocalizedError } from "../messages/localized_error.ts";
import { ifPresent, look } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import type { Format } from "./database.ts";

/** Whether a format's file is there, and this process may not write it. */
export function isReadOnly(state: string, format: Format): boolean {
  return look(() => Deno.openSync(`${state}/${format.file}`, { append: true }).close()).kind === "unreadable";
}

/** For a command that only reads: the state folder or, if that is read-only, a private copy until the process ends. */
export function folderToRead(state: string, format: Format): string {
  if (!isReadOnly(state, format)) return state;

  const copy = look(() => Deno.makeTempDirSync({ prefix: "vault-hooks-" }));
  if (copy.kind !== "found") throw new LocalizedError((messages) => messages.files.stateReadOnly(nativePath(state)));
  addEventListener("unload", () => Deno.removeSync(copy.value, { recursive: true }));
  for (const name of [format.file, `${format.file}-wal`]) {
    ifPresent(() => {
      Deno.copyFileSync(`${state}/${name}`, `${copy.value}/${name}`);
      Deno.chmodSync(`${copy.value}/${name}`, 0o600);
    });
  }
  return copy.value;
}
