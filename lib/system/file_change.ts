import { realPath, WINDOWS } from "../install/places.ts";
import { ifPresent, namesIn, statOf } from "./files.ts";
import { basename, dirname } from "./paths.ts";

/** What a file should be: this text, a copy of another file or, with neither, gone. */
export interface Change {
  path: string;
  text?: string;
  copyOf?: string;
  executable?: boolean;
  /** The folder that gets a copy of what stood there before. */
  backups?: string;
}

/** A file's text, BOM and all, or undefined if it is not there. Throws if writing that text back would alter it. */
export function currentText(path: string): string | undefined {
  const bytes = ifPresent(() => Deno.readFileSync(path));
  try {
    return bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error(`${path} is not UTF-8 text, and was left as it is. Save it as UTF-8`);
  }
}

/** Whether a change would alter anything. */
export function isPending({ path, text, copyOf, executable }: Change): boolean {
  if (copyOf || currentText(path) !== text) return true;
  return executable === true && !WINDOWS && ((statOf(path)?.mode ?? 0) & 0o100) === 0;
}

/** Carries out a change: the backup first, then one rename. Returns the backup's path, if there was a file. */
export function applyChange({ path, text, copyOf, executable, backups }: Change, now: Date): string | undefined {
  const before = statOf(path);
  const backup = before && backups ? backUp(path, backups, now) : undefined;
  // Settings are often a link into a dotfiles repository, and have to stay one.
  const target = realPath(path);
  if (text === undefined && !copyOf) {
    Deno.removeSync(path);
    return backup;
  }
  Deno.mkdirSync(dirname(target), { recursive: true });
  const draft = `${target}.${Deno.pid}.tmp`;
  try {
    if (copyOf) Deno.copyFileSync(copyOf, draft);
    else Deno.writeTextFileSync(draft, text ?? "", { mode: executable ? 0o755 : before?.mode ?? undefined });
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
  return namesIn(folder).filter((name) => name.startsWith(`${basename(path)}.`)).sort().reverse()
    .map((name) => Deno.readTextFileSync(`${folder}/${name}`));
}
