import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Messages } from "../messages/en.ts";
import { applyChange, currentText, type FileChange, isPending, isRemoval } from "../system/file_change.ts";
import { exists } from "../system/look.ts";
import { displayPath } from "../system/native_path.ts";
import { VAULT_BACKUPS } from "../vault/own_paths.ts";

/** Generated files, whose differences nobody would read. */
const GENERATED = /\.(?:mjs|ts|schema\.json)$/;

/** Applies the changes that are pending, with a backup of each file that is replaced. Returns the lines to print. */
export function applyChanges(changes: FileChange[], root: string, messages: Messages): string[] {
  const now = new Date();
  const lines: string[] = [];
  for (const change of changes.filter(isPending)) {
    const action = actionOf(change);
    const usualBackups = action === "update" && !change.copyOf ? `${root}/${VAULT_BACKUPS}` : undefined;
    const backup = applyChange({ ...change, backups: change.backups ?? usualBackups }, now);
    const line = messages.install.applied[action](displayPath(root, change.shownAs ?? change.path));
    lines.push(backup ? messages.install.withBackup(line, displayPath(root, backup)) : line);
  }
  return [...new Set(lines)];
}

/** What {@link applyChanges} would do, with the differences. */
export function previewChanges(changes: FileChange[], root: string, messages: Messages): string[] {
  const lines = changes.filter(isPending).map((change) => {
    const name = displayPath(root, change.shownAs ?? change.path);
    const line = messages.install.planned[actionOf(change)](name);
    if (change.copyOf || GENERATED.test(change.path)) return line;

    const before = currentText(change.path) ?? "";
    const options = { context: 0, headerOptions: FILE_HEADERS_ONLY };
    return `${line}\n${createTwoFilesPatch(name, name, before, change.text ?? "", "", "", options)}`;
  });
  return [...new Set(lines)];
}

function actionOf(change: FileChange): "create" | "update" | "remove" {
  if (isRemoval(change)) return "remove";
  return exists(change.path) ? "update" : "create";
}
