// Applies install's planned changes, all or none. First all drafts are written, so that a full disk or a read-only
// folder fails before anything has changed. Then each file is replaced by a single rename, because a hook may be
// starting from that file at the same moment.
import { LocalizedError } from "../../messages/mod.ts";
import { piecesOfFile } from "../disk.ts";
import { type FileChange, isRemoval } from "../file_change.ts";
import { basename } from "../paths.ts";
import { nativePath } from "../platform.ts";
import { exists, realPath, statIfPresent, whyUnreadable } from "../reading.ts";
import { Writer } from "./writer.ts";

/** A change whose new content and backup have been written. */
interface StagedChange {
  change: FileChange;
  /**
   * The real file to replace. Settings are often a symbolic link into a dotfiles repository, and the link must stay.
   */
  target: string;
  draft?: string;
  backup?: string;
}

/** Applies changes in order, and returns the path of each change's backup. If it throws, nothing has changed. */
export function applyTogether(changes: FileChange[], now: Date): (string | undefined)[] {
  const writer = new Writer();
  const backups = writer.allOrNone(() => {
    const staged = changes.map((change) => withPathInError(change.path, () => stage(writer, change, now)));
    for (const { change, target, draft } of staged) {
      withPathInError(change.path, () => draft ? writer.publish(draft, target) : writer.remove(target));
    }
    return staged.map(({ backup }) => backup);
  });
  writer.flush();
  return backups;
}

export function applyChange(change: FileChange, now: Date): void {
  applyTogether([change], now);
}

/**
 * Runs `step`, and names `path` in any error. The system's own error names the draft, which the user has never seen.
 */
function withPathInError<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new LocalizedError((messages) =>
      messages.files.cannotWrite(nativePath(path), whyUnreadable(error, messages))
    );
  }
}

function stage(writer: Writer, change: FileChange, now: Date): StagedChange {
  const before = statIfPresent(change.path);
  const backup = before && change.backups ? backUp(writer, change.path, change.backups, now) : undefined;
  if (isRemoval(change)) return { change, target: change.path, backup };

  const target = realPath(change.path);
  if (change.copyOf) return { change, target, draft: draftOfCopy(writer, change.copyOf, target), backup };
  const mode = change.executable ? 0o755 : before?.mode ?? undefined;
  return { change, target, draft: writer.draft(target, [new TextEncoder().encode(change.text)], { mode }), backup };
}

function backUp(writer: Writer, path: string, folder: string, now: Date): string {
  writer.makeFolder(folder, 0o700);
  const gitIgnore = `${folder}/.gitignore`;
  if (!exists(gitIgnore)) writer.publish(writer.draft(gitIgnore, [new TextEncoder().encode("*\n")]), gitIgnore);

  const backup = `${folder}/${basename(path)}.${now.toISOString().replaceAll(":", "-")}.bak`;
  writer.publish(draftOfCopy(writer, path, backup), backup);
  return backup;
}

function draftOfCopy(writer: Writer, source: string, path: string): string {
  return writer.draft(path, piecesOfFile(Deno, source), { mode: Deno.statSync(source).mode ?? undefined });
}
