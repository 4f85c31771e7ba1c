import { currentText, type FileChange } from "./file_change.ts";
import { ifPresent } from "./look.ts";

const BLOCK_START = "# Written by vault-hooks install: these hold paths of this machine.";
const BLOCK_END = "# End of vault-hooks.";
const BLOCK = new RegExp(`${BLOCK_START}[^]*?${BLOCK_END}\\r?\\n?`);

/** The change, if any, that has git ignore just these names of a folder on our account. The user's own lines stay. */
export function gitIgnoreChanges(folder: string, names: string[]): FileChange[] {
  const path = `${folder}/.gitignore`;
  const hasBlock = ifPresent(() => Deno.readTextFileSync(path))?.includes(BLOCK_START);
  if (names.length === 0 && !hasBlock) return [];
  const usersText = currentText(path)?.replace(BLOCK, "") ?? "";
  if (names.length === 0) return [{ path, text: usersText || undefined }];

  // A file that is all ours is nothing to commit either.
  const patterns = [...usersText === "" ? [".gitignore"] : [], ...names].map((name) => `/${name}`);
  const lineEnd = usersText.includes("\r\n") ? "\r\n" : "\n";
  const byteOrderMark = usersText.startsWith("\uFEFF") ? "\uFEFF" : "";
  // The block comes first, so that the user's lines win, and need no last line feed.
  const block = [BLOCK_START, ...patterns, BLOCK_END, ""].join(lineEnd);
  return [{ path, text: byteOrderMark + block + usersText.slice(byteOrderMark.length) }];
}
