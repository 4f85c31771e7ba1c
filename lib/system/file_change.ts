// A planned change to one file. Install plans all of them before it applies the first.
import { LocalizedError } from "../messages/localized_error.ts";
import { ifPresent, namesIn, statIfPresent } from "./look.ts";
import { basename, dirname } from "./paths.ts";
import { WINDOWS } from "./platform.ts";
import { realPath } from "./real_path.ts";

/** What a file should be: this text, a copy of another file or, with neither, gone. */
export interface FileChange {
  path: string;
  text?: string;
  copyOf?: string;
  executable?: boolean;
  /** The folder that gets a copy of what stood there before. */
  backups?: string;
  /** A folder of generated files, which messages name in place of each of them. */
  shownAs?: string;
}

const OWNER_MAY_EXECUTE = 0o100;

/** Whether a change takes its file away. */
export function isRemoval(change: FileChange): boolean {
  return change.text === undefined && change.copyOf === undefined;
}

/** A file's text, BOM and all, or undefined if it is not there. Throws if writing that text back would alter it. */
export function currentText(path: string): string | undefined {
  const bytes = ifPresent(() => Deno.readFileSync(path));
  if (!bytes) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new LocalizedError((messages) => messages.files.leftAsNotUtf8(path));
  }
}

/** Whether a change would alter anything. */
export function isPending(change: FileChange): boolean {
  if (change.copyOf || currentText(change.path) !== change.text) return true;
  if (!change.executable || WINDOWS) return false;
  const mode = statIfPresent(change.path)?.mode ?? 0;
  return (mode & OWNER_MAY_EXECUTE) === 0;
}

/** Applies a change: the backup first, then one rename. Returns the backup's path, if there was a file. */
export function applyChange(change: FileChange, now: Date): string | undefined {
  const before = statIfPresent(change.path);
  const backup = before && change.backups ? backUp(change.path, change.backups, now) : undefined;
  if (isRemoval(change)) {
    Deno.removeSync(change.path);
    return backup;
  }

  // Settings are often a link into a dotfiles repository, and have to stay one.
  const target = realPath(change.path);
  const draft = `${target}.${Deno.pid}.tmp`;
  const mode = change.executable ? 0o755 : before?.mode ?? undefined;
  Deno.mkdirSync(dirname(target), { recursive: true });
  try {
    if (change.copyOf) Deno.copyFileSync(change.copyOf, draft);
    else Deno.writeTextFileSync(draft, change.text ?? "", { mode });
    Deno.renameSync(draft, target);
  } finally {
    ifPresent(() => Deno.removeSync(draft));
  }
  return backup;
}

function backUp(path: string, folder: string, now: Date): string {
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  Deno.writeTextFileSync(`${folder}/.gitignore`, "*\n");
  const backup = `${folder}/${basename(path)}.${now.toISOString().replaceAll(":", "-")}.bak`;
  Deno.copyFileSync(path, backup);
  return backup;
}

/** The texts of a file's backups, newest first. */
export function backupsOf(path: string, folder: string): string[] {
  const names = namesIn(folder).filter((name) => name.startsWith(`${basename(path)}.`));
  return names.sort().reverse().map((name) => Deno.readTextFileSync(`${folder}/${name}`));
}
