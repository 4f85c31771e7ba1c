// What changed files did to the vault's links. Links that were dead before stay out of it.
import {
  type DeadLink,
  type LinkIndex,
  linkIndex,
  type LinkInFile,
  linkReader,
  type LinkResolver,
  linkResolver,
  linksNaming,
  parseFile,
} from "../links/mod.ts";
import { type Anchors, anchorTest, headingKey, type Link, type Note, splitTarget } from "../markdown/mod.ts";
import { memoize, once, pathKey, tryTo } from "../system/mod.ts";
import { linkName, type Vault } from "../vault/mod.ts";
import type { ChangedText, ChangedVault } from "./read_changes.ts";

/** A link whose heading, block or file a call took away. */
export interface BrokenLink extends DeadLink {
  /** Where the file is that it used to find, if the vault still has it. */
  meant?: string;
}

/** A link that still finds a file, but another one. */
interface RedirectedLink extends LinkInFile {
  finds: string;
  /** The file that it used to find, under its present path if it has one. */
  meant: string;
  /** A move did it, and both files are still there. */
  byMove: boolean;
}

/** What a call did to links. */
export interface LinkDamage {
  index: LinkIndex;
  /** Dead links that it wrote. */
  introduced: DeadLink[];
  broken: BrokenLink[];
  redirected: RedirectedLink[];
  /** Links by name alone, which a wildcard such as `*.md` matches whether or not their note was ever there. */
  uncertain: DeadLink[];
  /** It wrote a link that would have found another file before. */
  hasLinksThatRepairMisreads: boolean;
}

/** The comparison of each changed text, by the file's present path. */
type Comparisons = Map<string, TextComparison>;

/** Lists the vault only for a new link or file, and reads it only for a target that was lost or got a namesake. */
export function linkDamage(vault: Vault, changed: ChangedVault): LinkDamage | undefined {
  const linksOf = linkReader(vault);
  const comparisons: Comparisons = new Map(changed.texts.map((text) => [text.path, compareTexts(text, linksOf)]));
  const changesTargets = changed.changes.some((change) => change.kind !== "changed" || change.hadUnknownText);
  const changesLinks = [...comparisons.values()].some(({ added, oldAnchors }) => added.length > 0 || oldAnchors);
  if (!changesTargets && !changesLinks) return undefined;

  const index = linkIndex(vault, changed.listing());
  const before = once(() => new VaultBefore(changed));
  const names = namesAtStake(changed, comparisons);
  const harmed = names.length > 0
    ? oldLinks(index, changed, comparisons, names).map(oldLinkJudge(index, before(), comparisons, changed))
    : [];

  const added = [...comparisons].flatMap(([file, comparison]) => comparison.added.map((link) => ({ link, file })));
  const meansAnotherFile = (one: LinkInFile) =>
    (before().targetOf(one) ?? targetNow(index, one)) !== targetNow(index, one);
  return {
    index,
    introduced: [...comparisons].flatMap(([path, comparison]) => introducedLinks(index, path, comparison)),
    broken: harmed.flatMap(({ broken }) => broken ?? []),
    redirected: harmed.flatMap(({ redirected }) => redirected ?? []),
    uncertain: [],
    hasLinksThatRepairMisreads: harmed.length > 0 && added.some(meansAnotherFile),
  };
}

function targetNow(index: LinkIndex, { link, file }: LinkInFile): string | undefined {
  return index.resolve(splitTarget(link).path, file);
}

/** A link that was respelled after a move brings its missing heading along. That is no new fault. */
function introducedLinks(index: LinkIndex, path: string, { added, dropped }: TextComparison): DeadLink[] {
  if (!index.isChecked(path)) return [];
  const fragmentOf = (link: Link) => splitTarget(link).fragment.join("#");
  const oldFaults = once(() => new Set(dropped.filter((link) => index.check(link, path)).map(fragmentOf)));
  return added
    .flatMap((link) => index.check(link, path) ?? [])
    .filter((dead) => dead.kind === "file" || !oldFaults().has(fragmentOf(dead)));
}

/** The names of the files that have left, have lost an anchor, or have come beside a namesake. */
function namesAtStake({ changes, listing }: ChangedVault, comparisons: Comparisons): string[] {
  const byName = once(() => Map.groupBy(listing().files, (path) => pathKey(linkName(path))));
  const names = new Set<string>();
  for (const { kind, path, from, hadUnknownText } of changes) {
    const hasLeft = kind === "removed" || kind === "moved";
    if (hasLeft || hadUnknownText || comparisons.get(path)?.oldAnchors) names.add(linkName(from ?? path));
    const hasCome = kind === "added" || kind === "moved";
    if (hasCome && (byName().get(pathKey(linkName(path)))?.length ?? 0) > 1) names.add(linkName(path));
  }
  return [...names];
}

/** The changed files' own links, which may be relative or point into themselves, and those that may give a name. */
function oldLinks(index: LinkIndex, changed: ChangedVault, comparisons: Comparisons, names: string[]): LinkInFile[] {
  const paths = new Set(changed.changes.filter((change) => change.kind !== "removed").map((change) => change.path));
  const placeOf = (link: Link) => `${link.offset} ${link.targetOffset}`;
  const own = index.sources().filter((file) => paths.has(file)).flatMap((file) => {
    const added = new Set(comparisons.get(file)?.added.map(placeOf));
    const links = index.read(file)?.links() ?? [];
    return links.filter((link) => !added.has(placeOf(link))).map((link) => ({ link, file }));
  });
  return own.concat(linksNaming(index, names).filter(({ file }) => !paths.has(file)));
}

/** Makes the test of whether a link led somewhere in the vault as it was, and is dead now or leads elsewhere. */
function oldLinkJudge(
  index: LinkIndex,
  before: VaultBefore,
  comparisons: Comparisons,
  { changes }: ChangedVault,
): (old: LinkInFile) => { broken?: BrokenLink; redirected?: RedirectedLink } {
  const present = new Set(index.files);
  const targetsOfNewLinks = memoize((file) =>
    new Set(comparisons.get(file)?.added.map((link) => targetNow(index, { link, file })))
  );
  const oldAnchorTestOf = memoize((file) => {
    if (changes.some(({ path, hadUnknownText }) => path === file && hadUnknownText)) return () => true;
    const anchors = comparisons.get(file)?.oldAnchors;
    return anchors && anchorTest(anchors);
  });

  return ({ link, file }) => {
    const meant = before.targetOf({ link, file });
    const finds = targetNow(index, { link, file });
    if (meant === undefined) return {};

    if (finds !== undefined && finds !== meant) {
      // If `[[Draft]] [[Pump]]` was mended to `[[Pump]] [[Cellar/Pump]]`, then `[[Pump]]` only looks like the old one.
      if (targetsOfNewLinks(file).has(meant)) return {};
      const byMove = present.has(meant) && [file, meant, finds].some((path) => before.wasMoved(path));
      return { redirected: { link, file, finds, meant, byMove } };
    }

    const dead = index.check(link, file);
    if (!dead) return {};
    const wasAlive = dead.kind === "file" ? finds === undefined : oldAnchorTestOf(meant)?.(splitTarget(link).fragment);
    return wasAlive ? { broken: { ...dead, meant: present.has(meant) ? meant : undefined } } : {};
  };
}

/** How a file's links and anchors differ from before. */
interface TextComparison {
  added: Link[];
  /** The links that it no longer has. */
  dropped: Link[];
  /** The anchors that it had, if it has lost any. */
  oldAnchors?: Anchors;
}

/** Compares two texts of a file. One that does not parse now is for the file checks to tell of. */
function compareTexts(text: ChangedText, linksOf: (note: Note) => Link[]): TextComparison {
  const now = tryTo(() => parseFile(text.path, text.now, linksOf));
  if (now.kind !== "found") return { added: [], dropped: [] };
  const before = tryTo(() => parseFile(text.path, text.before, linksOf));
  if (before.kind !== "found") return { added: now.value.links(), dropped: [] };

  const anchors = before.value.anchors();
  const oldAnchors = losesAnchors(anchors, now.value.anchors()) ? anchors : undefined;
  return { ...compareLinks(before.value.links(), now.value.links(), text), oldAnchors };
}

/** Among equal links, those in changed lines count as the added ones. */
function compareLinks(before: Link[], now: Link[], text: ChangedText): Pick<TextComparison, "added" | "dropped"> {
  const oldLines = new Set(text.before.split(/\r\n?|\n/));
  const isNewLine = text.now.split(/\r\n?|\n/).map((line) => !oldLines.has(line));
  const oldLinesFirst = now.toSorted((a, b) => Number(isNewLine[a.line - 1]) - Number(isNewLine[b.line - 1]));

  const unmatched = Map.groupBy(before, (link) => link.target);
  const added = new Set<Link>();
  for (const link of oldLinesFirst) {
    const twin = unmatched.get(link.target)?.pop();
    if (!twin) added.add(link);
  }
  return { added: now.filter((link) => added.has(link)), dropped: [...unmatched.values()].flat() };
}

/** Whether a block id is gone, or the old headings no longer all stand in their order and at their levels. */
function losesAnchors(before: Anchors, after: Anchors): boolean {
  let kept = 0;
  for (const heading of after.headings) {
    const next = before.headings[kept];
    if (next?.level === heading.level && headingKey(next.text) === headingKey(heading.text)) kept++;
  }
  const ids = new Set(after.blockIds);
  return kept < before.headings.length || before.blockIds.some((id) => !ids.has(id));
}

/** Where links led before a call, told in the paths that files have now. */
class VaultBefore {
  private readonly oldPaths: Map<string, string | undefined>;
  private readonly newPaths: Map<string | undefined, string>;
  private readonly resolve: LinkResolver;

  constructor(changed: ChangedVault) {
    const moves = changed.changes.filter((change) => change.kind === "moved");
    this.oldPaths = new Map(moves.map((move) => [move.path, move.from]));
    this.newPaths = new Map(moves.map((move) => [move.from, move.path]));
    this.resolve = linkResolver(changed.filesBefore());
  }

  /** The file that a link would have found. If that has been removed, its path is the old one. */
  targetOf({ link, file }: LinkInFile): string | undefined {
    const target = this.resolve(splitTarget(link).path, this.oldPaths.get(file) ?? file);
    return this.newPaths.get(target) ?? target;
  }

  wasMoved(path: string): boolean {
    return this.oldPaths.has(path);
  }
}
