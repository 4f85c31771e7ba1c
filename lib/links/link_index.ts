import { commentRanges } from "../markdown/comment_ranges.ts";
import { readLinks } from "../markdown/links.ts";
import { anchorTest } from "../markdown/match_anchors.ts";
import type { Note } from "../markdown/parse_note.ts";
import type { Link } from "../markdown/scan_links.ts";
import { splitTarget } from "../markdown/split_target.ts";
import { matchGlobs } from "../system/match_globs.ts";
import type { Vault } from "../vault/open_vault.ts";
import { isNote } from "../vault/vault_path.ts";
import { type Listing, walk } from "../vault/walk.ts";
import { type LinkResolver, linkResolver } from "./link_resolver.ts";
import { memoize } from "./memoize.ts";
import { NoteCache } from "./note_cache.ts";
import { targetHints } from "./target_hints.ts";

/** A link that leads nowhere. */
export interface DeadLink {
  file: string;
  line: number;
  target: string;
  kind: "file" | "heading" | "block";
  style: Link["style"];
  /** The note that lacks the heading or block. */
  note?: string;
}

/**
 * A vault's files and what links can point to in them. A note is read when a link first needs its anchors, and joins
 * `unreadable` if that fails.
 */
export interface LinkIndex extends Listing {
  /** The folders that could not be listed. A file that seems to be missing may lie in one. */
  unreadableFolders: string[];
  resolve: LinkResolver;
  /** The notes whose links the config wants checked. */
  notes(): string[];
  isChecked(path: string): boolean;
  /** Reads and parses a note, unless its text lacks the pattern `only`. */
  read(path: string, only?: RegExp): Note | undefined;
  /** Takes a note's anchors from text at hand, to save reading it. */
  remember(path: string, note: Note): void;
  /** A note's links, less those in comments if the config says so. */
  linksOf(note: Note): Link[];
  /** What is wrong with a link in `file`. Nothing is if the config ignores its target, or that note is unreadable. */
  check(link: Link, file: string): DeadLink | undefined;
  /** The existing target that a dead link most likely means. */
  hint(dead: DeadLink): string | undefined;
}

/** A template's `{{title}}` or `<% … %>` becomes a link only when the template is used. */
const PLACEHOLDER = /\{\{.*\}\}|<%.*%>/;
const ATTACHMENT_EXTENSION = /\.(?:png|jpe?g|gif|svg|webp|avif|bmp|pdf|mp[34]|m4a|wav|ogg|webm|mov|mkv|canvas|base)$/i;

/** Lists the vault and makes its index. */
export function linkIndex(vault: Vault, listing: Listing = walk(vault.root)): LinkIndex {
  const settings = vault.config.links;
  const cache = new NoteCache(vault, listing);
  const resolve = linkResolver(listing.files);
  const hints = targetHints(listing.files, cache);
  const ignoresFolder = matchGlobs(settings.ignore_folders);
  const isChecked = (path: string): boolean => isNote(path) && !ignoresFolder(path);

  return {
    ...listing,
    unreadable: cache.unreadable,
    unreadableFolders: listing.unreadable.map((folder) => folder.path),
    resolve,
    notes: () => listing.files.filter(isChecked),
    isChecked,
    read: (path, only) => cache.read(path, only),
    remember: (path, note) => cache.remember(path, note),
    linksOf: settings.ignore_comments ? linksOutsideComments : readLinks,
    check: linkCheck(vault, resolve, cache),
    hint: (dead) => hints(dead, dead.note),
  };
}

/** The links of all checked notes that may name one of `names`. Other notes are read but not parsed. */
export function linksInNotes(index: LinkIndex, ...names: string[]): { link: Link; file: string }[] {
  const mayName = new RegExp(names.map(longestAsciiRun).join("|"), "i");
  const found: { link: Link; file: string }[] = [];
  for (const file of index.notes()) {
    const note = index.read(file, mayName);
    if (!note) continue;
    for (const link of index.linksOf(note)) found.push({ link, file });
  }
  return found;
}

/** Whether a dead link looks like a slip, rather than like a note that is yet to be written. */
export function isLikelyMistake(dead: DeadLink, index: LinkIndex): boolean {
  const mayBePlanned = dead.kind === "file" && dead.style !== "markdown" && !isAttachment(dead.target);
  return !mayBePlanned || index.hint(dead) !== undefined;
}

/** Whether a target has the extension of something other than a note. `Node.js` may well be a note. */
export function isAttachment(target: string): boolean {
  return ATTACHMENT_EXTENSION.test(target);
}

function linkCheck(vault: Vault, resolve: LinkResolver, cache: NoteCache): LinkIndex["check"] {
  const ignoresTarget = matchGlobs(vault.config.links.ignore_targets);
  const anchorTestOf = memoize((note) => {
    const anchors = cache.anchorsOf(note);
    return anchors && anchorTest(anchors);
  });

  function lacksAnchor(note: string, fragment: string[]): boolean {
    // Obsidian: `[[Note#[^1]]]` points to a footnote, and a fragment of a PDF to a page.
    if (fragment.length === 0 || !isNote(note) || fragment[0].startsWith("[^")) return false;
    const hasAnchor = anchorTestOf(note);
    return hasAnchor !== undefined && !hasAnchor(fragment);
  }

  return (link, file) => {
    const { path, fragment } = splitTarget(link);
    const note = resolve(path, file);
    if (note && !lacksAnchor(note, fragment)) return undefined;
    if (PLACEHOLDER.test(link.target) || ignoresTarget(path) || ignoresTarget(link.target)) return undefined;

    const kind = note ? kindOfAnchor(fragment) : "file";
    return { file, line: link.line, target: link.target, kind, style: link.style, note };
  };
}

function kindOfAnchor(fragment: string[]): DeadLink["kind"] {
  return fragment[fragment.length - 1].startsWith("^") ? "block" : "heading";
}

function linksOutsideComments(note: Note): Link[] {
  // Links and comments both come in the order of the text, so one pass over each will do.
  const comments = commentRanges(note);
  let next = 0;
  return readLinks(note).filter((link) => {
    while (next < comments.length && comments[next][1] < link.offset) next++;
    return next === comments.length || link.offset < comments[next][0];
  });
}

/** ASCII letters and digits are the same in any Unicode form and in a percent-encoded link. */
function longestAsciiRun(name: string): string {
  const runs = name.normalize().split(/[^a-z\d]/i);
  return runs.reduce((longest, run) => run.length > longest.length ? run : longest);
}
