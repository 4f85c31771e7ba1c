// Applies install's planned changes, all or none. First every draft is written, which is where a full disk or a
// read-only folder shows. Then each file takes one rename, since a hook may be starting from it at that moment.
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
  /** The file that it replaces. Settings are often a link into a dotfiles repository, and have to stay one. */
  target: string;
  draft?: string;
  backup?: string;
}

/** Applies changes in their order, and gives the path of each one's backup. If it throws, nothing has changed. */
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
