import { folderFrom, homeFolder } from "../../system/environment.ts";

/** Codex's folder for this user. */
export function codexFolder(): string {
  return folderFrom("CODEX_HOME") ?? `${homeFolder()}/.codex`;
}
