import { type Anchors, readAnchors } from "../markdown/anchors.ts";
import { commentRanges } from "../markdown/comment_ranges.ts";
import { readLinks } from "../markdown/links.ts";
import { anchorTest } from "../markdown/match_anchors.ts";
import { type Note, parseNote } from "../markdown/parse_note.ts";
import type { Link } from "../markdown/scan_links.ts";
import { splitTarget } from "../markdown/split_target.ts";
import type { Unreadable } from "../system/look.ts";
import { matchGlobs } from "../system/match_globs.ts";
import { nearestName } from "../text/nearest_name.ts";
import type { Vault } from "../vault/open_vault.ts";
import { readNote } from "../vault/outgoing.ts";
import { isNote } from "../vault/vault_path.ts";
import { type Listing, walk } from "../vault/walk.ts";
import { type LinkResolver, linkResolver } from "./link_resolver.ts";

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

/** A vault's files and what links can point to in them. A note is read when a link first needs its anchors. */
export interface LinkIndex extends Listing {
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
  /** What is wrong with a link in `file`, if anything and unless the config ignores its target. */
  check(link: Link, file: string): DeadLink | undefined;
  /** The existing target that a dead link most likely means. */
  hint(dead: DeadLink): string | undefined;
}

/** Lists the vault and makes its index. */
export function linkIndex({ root, config }: Vault, listing: Listing = walk(root)): LinkIndex {
  const resolve = linkResolver(listing.files);
  const ignoresTarget = matchGlobs(config.links.ignore_targets);
  const ignoresFolder = matchGlobs(config.links.ignore_folders);
  const isChecked = (path: string) => isNote(path) && !ignoresFolder(path);
  const anchors = new Map<string, Anchors | undefined>();
  const unreadable: Unreadable[] = listing.unreadable;

  function read(path: string, only?: RegExp): Note | undefined {
    const text = readNote(root, path, unreadable);
    if (text === undefined) anchors.set(path, undefined);
    return text === undefined || only?.test(text) === false ? undefined : parseNote(text);
  }
  function anchorsOf(path: string): Anchors | undefined {
    const note = anchors.has(path) ? undefined : read(path);
    if (note) anchors.set(path, readAnchors(note));
    return anchors.get(path);
  }
  const testOf = once((path) => {
    const found = anchorsOf(path);
    return found ? anchorTest(found) : () => true;
  });
  const nearestIn = once((path) => {
    if (path === "") return once(nearestName(listing.files.map(nameOf)));
    const { headings = [], blockIds = [] } = anchorsOf(path) ?? {};
    return nearestName(headings.map(({ text }) => text).concat(blockIds.map((id) => `^${id}`)));
  });

  return {
    ...listing,
    resolve,
    read,
    isChecked,
    notes: () => listing.files.filter(isChecked),
    remember: (path, note) => anchors.set(path, readAnchors(note)),
    linksOf(note: Note): Link[] {
      const links = readLinks(note);
      if (!config.links.ignore_comments) return links;
      const ranges = commentRanges(note);
      let at = 0;
      return links.filter(({ offset }) => {
        while (at < ranges.length && ranges[at][1] < offset) at++;
        return at === ranges.length || offset < ranges[at][0];
      });
    },
    check(link: Link, file: string): DeadLink | undefined {
      const { path, fragment } = splitTarget(link);
      const note = resolve(path, file);
      if (note && (fragment.length === 0 || !isNote(note) || fragment[0].startsWith("[^") || testOf(note)(fragment))) {
        return undefined;
      }
      if (isPlaceholder(link.target) || ignoresTarget(path) || ignoresTarget(link.target)) return undefined;
      const kind = !note ? "file" : fragment[fragment.length - 1].startsWith("^") ? "block" : "heading";
      return { file, line: link.line, target: link.target, kind, style: link.style, note };
    },
    hint(dead: DeadLink): string | undefined {
      const { path, fragment } = splitTarget(dead);
      if (!dead.note) return nearestIn("")(nameOf(path));
      const nearest = nearestIn(dead.note)(fragment[fragment.length - 1]);
      return nearest && `${path}#${nearest}`;
    },
  };
}

/** The links of all checked notes that may name one of `names`. Other notes are read but not parsed. */
export function linksInNotes(index: LinkIndex, ...names: string[]): { link: Link; file: string }[] {
  // ASCII letters and digits are the same in any Unicode form and in a percent-encoded link.
  const longestRun = (name: string) => name.normalize().split(/[^a-z\d]/i).sort((a, b) => b.length - a.length)[0];
  const only = new RegExp(names.map(longestRun).join("|"), "i");
  return index.notes().flatMap((file) => {
    const note = index.read(file, only);
    return note ? index.linksOf(note).map((link) => ({ link, file })) : [];
  });
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1, isNote(path) ? -3 : undefined);
}

/** A template's `{{title}}` or `<% … %>` becomes a link only when the template is used. */
function isPlaceholder(target: string): boolean {
  return /\{\{.*\}\}|<%.*%>/.test(target);
}

function once<T>(compute: (key: string) => T): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as T;
  };
}

/** Whether a dead link looks like a slip, rather than like a note that is yet to be written. */
export function isLikelyMistake(dead: DeadLink, index: LinkIndex): boolean {
  return dead.kind !== "file" || dead.style === "markdown" || isAttachment(dead.target) ||
    index.hint(dead) !== undefined;
}

/** Whether a target has the extension of something other than a note. `Node.js` may well be a note. */
export function isAttachment(target: string): boolean {
  return /\.(?:png|jpe?g|gif|svg|webp|avif|bmp|pdf|mp[34]|m4a|wav|ogg|webm|mov|mkv|canvas|base)$/i.test(target);
}
