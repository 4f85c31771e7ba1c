// What changed files did to the vault's links. Links that were dead before stay out of it.
import { type DeadLink, type LinkIndex, linkIndex, linksInNotes } from "../links/link_index.ts";
import { linkResolver } from "../links/link_resolver.ts";
import { type Anchors, readAnchors } from "../markdown/anchors.ts";
import { anchorTest } from "../markdown/match_anchors.ts";
import { parseNote } from "../markdown/parse_note.ts";
import type { Link } from "../markdown/scan_links.ts";
import { splitTarget } from "../markdown/split_target.ts";
import type { Unreadable } from "../system/look.ts";
import { basename } from "../system/paths.ts";
import { leadsOutside } from "../vault/follow_links.ts";
import type { Vault } from "../vault/open_vault.ts";
import { readNamedFile } from "../vault/read_note.ts";
import { isNote, isVisible } from "../vault/vault_path.ts";
import type { ChangedFile } from "./changed_file.ts";
import { addedLinks, losesAnchors } from "./compare_notes.ts";

/** The links that a call left dead. */
export interface LinkDamage {
  index: LinkIndex;
  /** Links that it wrote. */
  introduced: DeadLink[];
  /** Links whose heading, block or file it took away. `movedTo` is where that file is now. */
  broken: (DeadLink & { movedTo?: string })[];
  /** Links by name alone, which a wildcard such as `*.md` matches whether or not their note was ever there. */
  uncertain: DeadLink[];
  /** Changed notes that could not be read. */
  unchecked: Unreadable[];
}

/** What the new texts of notes came to. */
interface TextChanges {
  /** For each note, the offsets of its new links. */
  newLinks: Map<string, Set<number>>;
  /** The anchors that a note had, under its old path, if it has lost any. */
  oldAnchors: Map<string, Anchors>;
  unchecked: Unreadable[];
}

/** Up to so many lost targets, notes that do not spell one of their names are not parsed. */
const MAX_NAMES_TO_SEARCH = 20;

/** Lists the vault only for a new link, and reads it only for a lost target. */
export function linkDamage(vault: Vault, allChanges: ChangedFile[]): LinkDamage | undefined {
  const changes = allChanges.filter((change) => isVisible(change.path) || isVisible(change.from ?? change.path));
  const texts = compareTexts(vault, changes);
  const departed = changes.filter((change) => change.kind === "removed" || change.kind === "moved");
  const lostTargets = [...texts.oldAnchors.keys(), ...departed.map((change) => change.from ?? change.path)];
  if (texts.newLinks.size === 0 && lostTargets.length === 0 && texts.unchecked.length === 0) return undefined;

  const index = linkIndex(vault);
  const introduced = [...texts.newLinks].flatMap(([path, offsets]) =>
    linksOfNote(index, path).filter((link) => offsets.has(link.offset)).flatMap((link) => index.check(link, path) ?? [])
  );
  const broken = lostTargets.length > 0 ? brokenLinks(index, changes, texts, lostTargets) : [];
  return { index, introduced, broken, uncertain: [], unchecked: texts.unchecked };
}

function compareTexts(vault: Vault, changes: ChangedFile[]): TextChanges {
  const texts: TextChanges = { newLinks: new Map(), oldAnchors: new Map(), unchecked: [] };
  for (const change of changes) {
    const { path } = change;
    if (change.kind === "removed" || !isNote(path) || !isVisible(path) || leadsOutside(vault, path)) continue;
    const file = readNamedFile(vault, path);
    if (file.kind === "unreadable") texts.unchecked.push({ path, error: file.error });
    if (file.kind !== "found") continue;
    const textBefore = change.textBefore(file.value);
    if (textBefore === file.value) continue;

    const before = parseNote(textBefore);
    const after = parseNote(file.value);
    const added = addedLinks(before, after);
    if (added.size > 0) texts.newLinks.set(path, added);
    const anchors = readAnchors(before);
    if (losesAnchors(anchors, readAnchors(after))) texts.oldAnchors.set(change.from ?? path, anchors);
  }
  return texts;
}

/** The old links that are dead now, and that led somewhere in the vault as it was. */
function brokenLinks(
  index: LinkIndex,
  changes: ChangedFile[],
  texts: TextChanges,
  lostTargets: string[],
): LinkDamage["broken"] {
  const moves = changes.filter((change) => change.kind === "moved");
  const oldPathOf = new Map(moves.map((move) => [move.path, move.from ?? move.path]));
  const newPathOf = new Map(moves.map((move) => [move.from, move.path]));
  const resolveAsBefore = linkResolver(filesBefore(index.files, changes));
  const hadAnchor = new Map([...texts.oldAnchors].map(([path, anchors]) => [path, anchorTest(anchors)]));

  const broken: LinkDamage["broken"] = [];
  for (const { link, file } of candidateLinks(index, changes, lostTargets)) {
    const dead = texts.newLinks.get(file)?.has(link.offset) ? undefined : index.check(link, file);
    if (!dead) continue;
    const { path, fragment } = splitTarget(link);
    const oldTarget = resolveAsBefore(path, oldPathOf.get(file) ?? file);
    if (oldTarget === undefined) continue;

    const movedTo = newPathOf.get(oldTarget);
    const findsSameNote = dead.note === (movedTo ?? oldTarget);
    const wasAlive = findsSameNote ? hadAnchor.get(oldTarget)?.(fragment) : true;
    if (wasAlive) broken.push({ ...dead, movedTo: movedTo && isVisible(movedTo) ? movedTo : undefined });
  }
  return broken;
}

function filesBefore(filesNow: string[], changes: ChangedFile[]): string[] {
  const files = new Set(filesNow);
  for (const { kind, path } of changes) {
    if (kind === "added" || kind === "moved") files.delete(path);
  }
  for (const { kind, path, from } of changes) {
    if (kind === "removed" || kind === "moved") files.add(from ?? path);
  }
  return [...files].filter(isVisible);
}

/** The changed notes' own links, which may be relative or point into themselves, and those that may name a lost target. */
function candidateLinks(
  index: LinkIndex,
  changes: ChangedFile[],
  lostTargets: string[],
): { link: Link; file: string }[] {
  const changed = new Set(changes.filter((change) => change.kind !== "removed").map((change) => change.path));
  const own = [...changed].flatMap((file) => linksOfNote(index, file).map((link) => ({ link, file })));
  // Every note holds the empty name.
  const names = lostTargets.length > MAX_NAMES_TO_SEARCH ? [""] : lostTargets.map((path) => basename(path, ".md"));
  return [...own, ...linksInNotes(index, ...names).filter(({ file }) => !changed.has(file))];
}

function linksOfNote(index: LinkIndex, path: string): Link[] {
  const note = isVisible(path) && index.isChecked(path) ? index.read(path) : undefined;
  return note ? index.linksOf(note) : [];
}
