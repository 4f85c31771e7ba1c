import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { applyChange, type Change, currentText, isPending } from "../system/file_change.ts";
import { statOf } from "../system/files.ts";
import { nativePath, pathBelow } from "../system/paths.ts";
import { BACKUPS } from "./places.ts";

/** Applies the changes that are pending, or with `dryRun` shows their diffs. Returns the lines to print. */
export function carryOut(changes: Change[], root: string, { dryRun = false } = {}): string[] {
  const now = new Date();
  const shown = (path: string) => pathBelow(root, path) ?? nativePath(path);
  return changes.filter(isPending).map((change) => {
    const { path, text, copyOf } = change;
    const verb = text === undefined && !copyOf ? "remove" : statOf(path) ? "update" : "create";
    if (dryRun) {
      if (copyOf || /\.(?:mjs|ts|schema\.json)$/.test(path)) return `would ${verb} ${shown(path)}`;
      const options = { context: 0, headerOptions: FILE_HEADERS_ONLY };
      const diff = createTwoFilesPatch(shown(path), shown(path), currentText(path) ?? "", text ?? "", "", "", options);
      return `would ${verb} ${shown(path)}\n${diff}`;
    }
    const backups = change.backups ?? (verb === "update" && !copyOf ? `${root}/.claude/${BACKUPS}` : undefined);
    const backup = applyChange({ ...change, backups }, now);
    return `${verb}d ${shown(path)}${backup ? ` (backup: ${shown(backup)})` : ""}`;
  });
}
