import { outsideComments } from "../markdown/comment_ranges.ts";
import { readLinks } from "../markdown/links.ts";
import type { Note } from "../markdown/parse_note.ts";
import type { Link } from "../markdown/scan_links.ts";
import { matchGlobs } from "../system/match_globs.ts";
import { listVault } from "../vault/list_vault.ts";
import type { Vault } from "../vault/open_vault.ts";
import { holdsLinks, isAttachment } from "../vault/vault_path.ts";
import type { Listing } from "../vault/walk.ts";
import { codeProject } from "./code_project.ts";
import { FileCache } from "./file_cache.ts";
import { type DeadLink, type LinkCheck, linkCheck } from "./link_check.ts";
import { type LinkResolver, linkResolver } from "./link_resolver.ts";
import { once } from "./memoize.ts";
import { type ParsedFile, parseFile } from "./parse_file.ts";
import { targetHints } from "./target_hints.ts";

/**
 * A vault's files and what links can point to in them. A file is read when a link first needs its anchors, and joins
 * `unreadable` if that fails.
 */
export interface LinkIndex extends Listing {
  /** The folders that could not be listed. A file that seems to be missing may lie in one. */
  unreadableFolders: string[];
  resolve: LinkResolver;
  /** The notes and canvases whose links the config wants checked. */
  sources(): string[];
  isChecked(path: string): boolean;
  /** Reads and parses a file, unless its text lacks the pattern `only`. */
  read(path: string, only?: RegExp): ParsedFile | undefined;
  /** Takes the anchors of a file that is at hand, to save reading it. */
  remember(path: string, file: ParsedFile): void;
  /** A note's links, less those in comments if the config says so. */
  linksOf(note: Note): Link[];
  check: LinkCheck;
  /** The existing target that a dead link most likely means. */
  hint(dead: DeadLink): string | undefined;
}

/** A link, and the file that it stands in. */
export interface LinkInFile {
  link: Link;
  file: string;
}

/** Up to so many names, files that do not spell one of them are not parsed. */
const MAX_NAMES_TO_SEARCH = 20;

/** Lists the vault and makes its index. */
export function linkIndex(vault: Vault, listing: Listing = listVault(vault)): LinkIndex {
  const linksOf = linkReader(vault);
  const cache = new FileCache(vault, listing, (path, text) => parseFile(path, text, linksOf));
  const resolve = linkResolver(listing.files);
  const hints = targetHints(listing.files, cache);
  const project = codeProject(vault);
  const ignoresFolder = matchGlobs(vault.config.links.ignore_folders);
  const isChecked = (path: string): boolean => holdsLinks(path) && !ignoresFolder(path) && !project.isGenerated(path);

  return {
    ...listing,
    unreadable: cache.unreadable,
    unreadableFolders: listing.unreadable.map((folder) => folder.path),
    resolve,
    sources: once(() => listing.files.filter(isChecked)),
    isChecked,
    read: (path, only) => cache.read(path, only),
    remember: (path, file) => cache.remember(path, file),
    linksOf,
    check: linkCheck(vault, { resolve, cache, folders: listing.folders, project }),
    hint: (dead) => hints(dead, dead.note),
  };
}

/** Reads the links of a note that the config wants checked. */
export function linkReader(vault: Vault): (note: Note) => Link[] {
  if (!vault.config.links.ignore_comments) return readLinks;
  return (note) => outsideComments(note, readLinks(note), (link) => link.offset);
}

/** The links of all checked files that may name one of `names`. Other files are read but not parsed. */
export function linksNaming(index: LinkIndex, names: string[]): LinkInFile[] {
  if (names.length === 0) return [];
  const mayName = mayNamePattern(names);
  return index.sources().flatMap((file) => index.read(file, mayName)?.links().map((link) => ({ link, file })) ?? []);
}

/** A quick test that a text passes if it spells one of `names` in any way. With many names, every text does. */
export function mayNamePattern(names: string[]): RegExp {
  return new RegExp(names.length > MAX_NAMES_TO_SEARCH ? "" : names.map(longestAsciiRun).join("|"), "i");
}

/** Whether a dead link looks like a slip, rather than like a note that is yet to be written. */
export function isLikelyMistake(dead: DeadLink, index: LinkIndex): boolean {
  const mayBePlanned = dead.kind === "file" && dead.style === "wiki" && !isAttachment(dead.target);
  return !mayBePlanned || index.hint(dead) !== undefined;
}

/** ASCII letters and digits are the same in any Unicode form and in a percent-encoded link. */
function longestAsciiRun(name: string): string {
  const runs = name.normalize().split(/[^a-z\d]/i);
  return runs.reduce((longest, run) => run.length > longest.length ? run : longest);
}
