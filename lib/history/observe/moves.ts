// On disk a move is a removal in one place, and the same file in another.
import { decodePercentEscapes } from "../../markdown/mod.ts";
import { escapePattern, fingerprint } from "../../text/mod.ts";
import { holdsLinks, linkName, splitPath } from "../../vault/mod.ts";
import type { Contents } from "../store/mod.ts";
import { type Difference, sameContent, type Version } from "../versions.ts";

/** Gives a key that a removed file and its arrival share, or undefined if this kind of evidence is lacking. */
type Evidence = (path: string, version: Version) => string | undefined;

/** The strongest first. Each pairs only files that it tells apart from all others. */
const EVIDENCE: Evidence[] = [
  (_, { inode, size, modifiedAt }) => inode ? `${inode} ${size} ${modifiedAt}` : undefined,
  (path, { digest }) => digest && `${digest} ${splitPath(path).name}`,
  (_, { digest, size }) => size > 0 ? digest : undefined,
];

const LINK_OPENER = String.raw`(?<=\[\[|\]\(<?|"(?:file|background)": ?")`;
const UP_TO_LAST_SLASH = String.raw`[^\]\n"|#]{0,500}\/`;
const FOLDERS_OF_LINK = new RegExp(LINK_OPENER + UP_TO_LAST_SLASH, "g");

/** Marks the differences that are moves, and puts removals first: a path may lose a file and gain a folder. */
export function withMoves(differences: Difference[], contents: Pick<Contents, "textOf">): Difference[] {
  const removals = differences.filter((difference) => !difference.after);
  const others = differences.filter((difference) => difference.after);
  const departed = new Set(removals.filter((removal) => removal.before?.type === "file"));
  const arrived = others.filter((other) => other.after?.type === "file");
  for (const evidence of EVIDENCE) pairBy(evidence, departed, arrived, sameContent);

  // After `mv b c && mv a b`, the file that a has replaced is the new c.
  const replaced = new Set(arrived.filter(({ before, movedFrom }) => before?.type === "file" && movedFrom));
  for (const evidence of EVIDENCE) pairBy(evidence, replaced, arrived, sameContent);
  // Of a note that is only in the cloud, nothing but the name is known.
  const inCloud = arrived.filter(({ before, after }) => !before && after?.notKept === "placeholder");
  pairBy((path) => splitPath(path).name, departed, inCloud, () => true);

  const added = arrived.filter((arrival) => !arrival.before && holdsLinks(arrival.path));
  for (const evidence of evidenceOfTexts(contents)) pairBy(evidence, departed, added, () => true);
  return [...removals, ...others];
}

/** For notes whose links were rewritten on the way: those that kept their name, any others, and those that link to themselves. */
function evidenceOfTexts(contents: Pick<Contents, "textOf">): Evidence[] {
  function keyOf(path: string, version: Version, ownName?: string): string | undefined {
    const text = holdsLinks(path) ? contents.textOf(version) : undefined;
    return text && fingerprint(textApartFromMoves(text, ownName));
  }
  return [
    (path, version) => keyOf(path, version)?.concat(` ${splitPath(path).name}`),
    (path, version) => keyOf(path, version),
    (path, version) => keyOf(path, version, linkName(path)),
  ];
}

/** Marks the arrivals that `evidence` ties to one removal, and takes that out of `departed`. */
function pairBy(
  evidence: Evidence,
  departed: Set<Difference>,
  arrived: Difference[],
  agree: (before: Version | undefined, after: Version | undefined) => boolean,
): void {
  const unpaired = arrived.filter((arrival) => arrival.movedFrom === undefined);
  if (departed.size === 0 || unpaired.length === 0) return;

  const sources = Map.groupBy(departed, ({ path, before }) => before && evidence(path, before));
  const targets = Map.groupBy(unpaired, ({ path, after }) => after && evidence(path, after));
  for (const [key, [source, secondSource]] of sources) {
    const [target, secondTarget] = targets.get(key) ?? [];
    if (!key || !target || secondSource || secondTarget || !agree(source.before, target.after)) continue;
    target.movedFrom = source.path;
    departed.delete(source);
  }
}

/**
 * A note's text in a form that is the same before and after Obsidian or `mv` has moved it and rewritten its links. They
 * change a link's folders, its extension and its encoding, and its name only if that is `ownName`, the note's own.
 */
function textApartFromMoves(text: string, ownName?: string): string {
  const plain = decodePercentEscapes(text).normalize().toLowerCase().replace(FOLDERS_OF_LINK, "").replaceAll(".md", "");
  if (ownName === undefined) return plain;
  const name = escapePattern(ownName.normalize().toLowerCase());
  return plain.replace(new RegExp(String.raw`(?<=[[(<|"])${name}(?=[\]|#)>"\\])`, "g"), "");
}
