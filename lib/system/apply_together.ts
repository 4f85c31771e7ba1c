// Applies planned changes, all or none. First all is written beside its place, which is where a full disk or a folder
// that is read-only shows. Then each file takes one rename.
import { LocalizedError } from "../messages/localized_error.ts";
import { type FileChange, isRemoval } from "./file_change.ts";
import { exists, ifPresent, look, statIfPresent, whyUnreadable } from "./look.ts";
import { nativePath } from "./native_path.ts";
import { basename, dirname } from "./paths.ts";
import { realPath } from "./real_path.ts";

/** What takes back the steps so far, in the order in which they were taken. */
type UndoSteps = (() => void)[];

/** A change whose new content and backup have been written. */
interface StagedChange {
  change: FileChange;
  /** The file that it replaces. Settings are often a link into a dotfiles repository, and have to stay one. */
  target: string;
  draft?: string;
  backup?: string;
}

/** Applies changes in their order, and gives the path of each one's backup. If it throws, nothing has changed. */
export function applyTogether(changes: FileChange[], now: Date): (string | undefined)[] {
  const undoSteps: UndoSteps = [];
  try {
    const staged = changes.map((change) => withPathInError(change.path, () => stage(change, now, undoSteps)));
    for (const one of staged) withPathInError(one.change.path, () => commit(one, undoSteps));
    return staged.map(({ backup }) => backup);
  } catch (error) {
    for (const undo of undoSteps.reverse()) look(undo);
    throw error;
  }
}

/** Applies one change. */
export function applyChange(change: FileChange, now: Date): void {
  applyTogether([change], now);
}

/** The system's error names the draft, of which the user knows nothing. */
function withPathInError<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new LocalizedError((messages) =>
      messages.files.cannotWrite(nativePath(path), whyUnreadable(error, messages))
    );
  }
}

function stage(change: FileChange, now: Date, undoSteps: UndoSteps): StagedChange {
  const before = statIfPresent(change.path);
  const backup = before && change.backups ? backUp(change.path, change.backups, now, undoSteps) : undefined;
  if (isRemoval(change)) return { change, target: change.path, backup };

  const target = realPath(change.path);
  const draft = `${target}.${Deno.pid}.tmp`;
  makeFolder(dirname(target), undefined, undoSteps);
  undoSteps.push(() => Deno.removeSync(draft));
  const mode = change.executable ? 0o755 : before?.mode ?? undefined;
  if (change.copyOf) Deno.copyFileSync(change.copyOf, draft);
  else Deno.writeTextFileSync(draft, change.text ?? "", { mode });
  return { change, target, draft, backup };
}

function commit({ target, draft }: StagedChange, undoSteps: UndoSteps): void {
  const before = ifPresent(() => ({ bytes: Deno.readFileSync(target), mode: Deno.statSync(target).mode ?? undefined }));
  if (draft) Deno.renameSync(draft, target);
  else Deno.removeSync(target);
  undoSteps.push(() =>
    before ? Deno.writeFileSync(target, before.bytes, { mode: before.mode }) : Deno.removeSync(target)
  );
}

function backUp(path: string, folder: string, now: Date, undoSteps: UndoSteps): string {
  makeFolder(folder, 0o700, undoSteps);
  const gitIgnore = `${folder}/.gitignore`;
  if (!exists(gitIgnore)) {
    undoSteps.push(() => Deno.removeSync(gitIgnore));
    Deno.writeTextFileSync(gitIgnore, "*\n");
  }

  const backup = `${folder}/${basename(path)}.${now.toISOString().replaceAll(":", "-")}.bak`;
  undoSteps.push(() => Deno.removeSync(backup));
  Deno.copyFileSync(path, backup);
  return backup;
}

function makeFolder(folder: string, mode: number | undefined, undoSteps: UndoSteps): void {
  if (exists(folder)) return;
  makeFolder(dirname(folder), undefined, undoSteps);
  Deno.mkdirSync(folder, { recursive: true, mode });
  undoSteps.push(() => Deno.removeSync(folder));
}
