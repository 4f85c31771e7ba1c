import { backupsOf } from "../../system/file_change.ts";
import { handlersIn } from "./settings_text.ts";

/**
 * Settings that have lost our hooks, or undefined if nothing else was in them. Taking the hooks out also takes the lists
 * that they leave empty. A backup tells whether the user had those.
 */
export function asBeforeInstall(text: string, path: string, backups: string): string | undefined {
  const handlerCount = handlersIn(text, path).length;
  const original = backupsOf(path, backups).find((backup) => handlersIn(backup, path).length === handlerCount);
  if (original !== undefined && withoutEmptyEvents(original) === withoutEmptyEvents(text)) return original;
  // To remove a link would leave the hooks in the file behind it.
  return text.trim() === "{}" && !Deno.lstatSync(path).isSymlink ? undefined : text;
}

/** Settings in a form to compare. */
function withoutEmptyEvents(text: string): string {
  const { hooks = {}, ...rest } = JSON.parse(text.trim() || "{}");
  const events = Object.entries<unknown[]>(hooks).filter(([, groups]) => groups.length > 0);
  return JSON.stringify([rest, events]);
}
