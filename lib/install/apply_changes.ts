import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { Messages } from "../messages/mod.ts";
import {
  applyTogether,
  currentText,
  displayPath,
  exists,
  type FileChange,
  homeFolder,
  isPending,
  isRemoval,
  openLocked,
  pathBelow,
  tryTo,
} from "../system/mod.ts";
import { HOOKS_FOLDER, VAULT_BACKUPS } from "../vault/mod.ts";

/** Generated files, whose differences nobody would read. */
const GENERATED = /\.(?:mjs|ts|txt|schema\.json)$/;

/** Applies the changes that are pending, all or none, with a backup of each file that is replaced. Gives the lines to print. */
export function applyChanges(changes: FileChange[], root: string, messages: Messages): string[] {
  const pending = changes.filter(isPending);
  const actions = pending.map(actionOf);
  const withBackups = pending.map((change, index) => {
    // What lies outside the vault is not the vault's to keep, and what is made of other files needs no copy.
    const isOfVault = pathBelow(root, change.path) !== undefined && !change.shownAs;
    const usualBackups = actions[index] === "update" && isOfVault ? `${root}/${VAULT_BACKUPS}` : undefined;
    return { ...change, backups: change.backups ?? usualBackups };
  });

  // A first install writes some thirty files there, and nobody reads their names.
  const ownFolder = `${root}/${HOOKS_FOLDER}`;
  const isFirst = !exists(ownFolder);
  const shownPath = ({ path, shownAs }: FileChange) =>
    isFirst && path.startsWith(`${ownFolder}/`) ? ownFolder : shownAs ?? path;

  const lines = applyTogether(withBackups, new Date()).map((backup, index) => {
    const line = messages.install.applied[actions[index]](displayPath(root, shownPath(pending[index])));
    return backup ? messages.install.withBackup(line, displayPath(root, backup)) : line;
  });
  return [...new Set(lines)];
}

/** What {@link applyChanges} would do, with the differences. */
export function previewChanges(changes: FileChange[], root: string, messages: Messages): string[] {
  const lines = changes.filter(isPending).map((change) => {
    const name = displayPath(root, change.shownAs ?? change.path);
    const line = messages.install.planned[actionOf(change)](name);
    if (change.copyOf || change.shownAs || GENERATED.test(change.path)) return line;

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

const LOCK_FILE = ".vault-hooks-install.lock";

/** Runs `work` while no other install of this user does. Both would read the same files, and one's write be lost. */
export async function oneAtATime<T>(work: () => Promise<T>): Promise<T> {
  const path = `${homeFolder()}/${LOCK_FILE}`;
  // A home folder that takes no file takes no settings either.
  const lock = tryTo(() => openLocked(Deno, path));
  try {
    return await work();
  } finally {
    if (lock.kind === "found") {
      Deno.removeSync(path);
      lock.value.close();
    }
  }
}
