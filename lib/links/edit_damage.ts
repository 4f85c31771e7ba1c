// What one edit of a note did to the vault's links.
import { readAnchors } from "../markdown/anchors.ts";
import { readLinks } from "../markdown/links.ts";
import { anchorTest, headingKey } from "../markdown/match_anchors.ts";
import { type Note, parseNote } from "../markdown/parse_note.ts";
import type { Link } from "../markdown/scan_links.ts";
import { splitTarget } from "../markdown/split_target.ts";
import type { EditedFile } from "../protocol/tool_call.ts";
import { basename } from "../system/paths.ts";
import { readText } from "../system/read_text.ts";
import { findPath } from "../vault/find_path.ts";
import type { Vault } from "../vault/open_vault.ts";
import { staysInside } from "../vault/outgoing.ts";
import { isNote, isVisible } from "../vault/vault_path.ts";
import type { Damage } from "./call_damage.ts";
import { linkIndex, linksInNotes } from "./link_index.ts";

/** Looks at an edit of the vault path `edited`. It lists the vault only for a new link, and reads it only for a lost anchor. */
export function editDamage(vault: Vault, edited: string, file: EditedFile): Damage | undefined {
  const path = isNote(edited) && isVisible(edited) ? findPath(vault.root, edited) : undefined;
  if (!path || !staysInside(vault.root, path)) return undefined;
  const after = parseNote(readText(`${vault.root}/${path}`));
  const before = parseNote(textBefore(file, after.text));
  const added = addedLinks(before, after);
  const lost = losesAnchors(before, after);
  if (added.size === 0 && !lost) return undefined;

  const index = linkIndex(vault);
  index.remember(path, after);
  const own = index.isChecked(path) ? index.linksOf(after) : [];
  const introduced = own.filter(({ offset }) => added.has(offset)).flatMap((link) => index.check(link, path) ?? []);
  if (!lost) return { index, introduced, broken: [] };
  const existed = anchorTest(readAnchors(before));
  const candidates = [
    ...own.filter(({ offset }) => !added.has(offset)).map((link) => ({ link, file: path })),
    ...linksInNotes(index, basename(path).slice(0, -3)).filter(({ file }) => file !== path),
  ];
  const broken = candidates.flatMap(({ link, file }) => {
    const target = splitTarget(link);
    const wasAlive = target.fragment.length > 0 && index.resolve(target.path, file) === path &&
      existed(target.fragment);
    return wasAlive && index.check(link, file) || [];
  });
  return { index, introduced, broken };
}

function textBefore(file: EditedFile, after: string): string {
  if (file.before !== undefined) return file.before;
  // The client leaves out the text of a large file. An Edit can be undone.
  if (!file.replaced) return "";
  const { oldText: was, newText: is, everywhere } = file.replaced;
  return is ? after[everywhere ? "replaceAll" : "replace"](is, () => was) : `${after}\n\n${was}`;
}

/** The offsets of the links that the note has more of than before. Among equal ones, those in changed lines. */
function addedLinks(before: Note, after: Note): Set<number> {
  const had = new Map<string, number>();
  for (const { target } of readLinks(before)) had.set(target, (had.get(target) ?? 0) + 1);
  const [oldLines, lines] = [new Set(before.text.split("\n")), after.text.split("\n")];
  const isChanged = ({ line }: Link) => Number(!oldLines.has(lines[line - 1]));
  const added = readLinks(after).sort((a, b) => isChanged(a) - isChanged(b)).filter(({ target }) => {
    const left = had.get(target) ?? 0;
    had.set(target, left - 1);
    return left <= 0;
  });
  return new Set(added.map(({ offset }) => offset));
}

/** Whether a block id is gone, or the old headings no longer all stand in their order and at their levels. */
function losesAnchors(before: Note, after: Note): boolean {
  const [old, now] = [readAnchors(before), readAnchors(after)];
  let kept = 0;
  for (const { text, level } of now.headings) {
    const next = old.headings[kept];
    if (next?.level === level && (next.text === text || headingKey(next.text) === headingKey(text))) kept++;
  }
  const ids = new Set(now.blockIds);
  return kept < old.headings.length || old.blockIds.some((id) => !ids.has(id));
}
