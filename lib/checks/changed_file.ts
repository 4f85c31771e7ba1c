import { type Change, type Contents, type Difference, sameContent } from "../history/mod.ts";
import type { EditCall, EditedFile } from "../protocol/mod.ts";
import { tryTo } from "../system/mod.ts";
import { reverseHunks } from "../text/mod.ts";
import { findPath, type Vault, vaultPath } from "../vault/mod.ts";

/** A change as the checks take it, whether the history saw it or an edit's event told of it. */
export interface ChangedFile extends Pick<Change, "kind" | "path" | "from"> {
  /** Its text before, given its text now. It is empty for a new file, and if it is not known. */
  textBefore(textNow: string): string;
  /** It had a text, of which nothing is known. So any heading or block that links ask for may have been in it. */
  hadUnknownText?: boolean;
}

/** To make a file and write it takes no longer. */
const WRITING_MS = 1000;

/** The history's changes as the checks take them. */
export function fromHistory(changes: Change<Difference>[], contents: Contents): ChangedFile[] {
  return changes.map(({ kind, path, from, before, after }) => ({
    kind,
    path,
    from,
    textBefore: (textNow) => sameContent(before, after) ? textNow : contents.textOf(before) ?? "",
  }));
}

/** What an edit says that it changed. Files outside the vault are left out. */
export function fromEdit(vault: Vault, edit: EditCall): ChangedFile[] {
  return edit.files.flatMap((file): ChangedFile[] => {
    const named = vaultPath(vault, file.path);
    const from = file.movedFrom && vaultPath(vault, file.movedFrom);
    const textBefore = (textNow: string) => textBeforeEdit(file, textNow);
    if (!named) return from ? [{ kind: "removed", path: from, textBefore }] : [];
    if (file.removed) return [{ kind: "removed", path: named, textBefore }];

    const path = findPath(vault.root, named) ?? named;
    if (from) return [{ kind: "moved", path, from, textBefore }];
    if (file.meantAsNew && isOlderThanItsText(vault, path)) {
      return [{ kind: "changed", path, textBefore, hadUnknownText: true }];
    }
    return [{ kind: file.created || file.meantAsNew || file.movedFrom ? "added" : "changed", path, textBefore }];
  });
}

/** A patch does not tell whether the file that it adds was there. */
function isOlderThanItsText(vault: Vault, path: string): boolean {
  const info = tryTo(() => Deno.statSync(`${vault.root}/${path}`));
  if (info.kind !== "found" || !info.value.birthtime || !info.value.mtime) return false;
  return info.value.mtime.getTime() - info.value.birthtime.getTime() > WRITING_MS;
}

function textBeforeEdit({ before, replaced, hunks }: EditedFile, textNow: string): string {
  if (before !== undefined) return before;
  if (hunks) return reverseHunks(textNow, hunks) ?? "";
  if (!replaced) return "";
  const { oldText, newText, everywhere } = replaced;
  // Where a deleted passage stood is not known, and does not matter for its links and headings.
  if (newText === "") return `${textNow}\n\n${oldText}`;
  return everywhere ? textNow.replaceAll(newText, () => oldText) : textNow.replace(newText, () => oldText);
}
