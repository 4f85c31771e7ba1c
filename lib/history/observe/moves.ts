// On disk a move is a removal in one place, and the same file in another.
import { fingerprint } from "../text/fingerprint.ts";
import { holdsLinks, linkName, splitPath } from "../vault/vault_path.ts";
import type { ContentStore } from "./content_store.ts";
import { textApartFromMoves } from "./text_apart_from_moves.ts";
import { type Difference, sameContent, type Version } from "./version.ts";

/** Gives a key that a removed file and its arrival share, or undefined if this kind of evidence is lacking. */
type Evidence = (path: string, version: Version) => string | undefined;

/** The strongest first. Each pairs only files that it tells apart from all others. */
const EVIDENCE: Evidence[] = [
  (_, { inode, size, modifiedAt }) => inode ? `${inode} ${size} ${modifiedAt}` : undefined,
  (path, { digest }) => digest && `${digest} ${splitPath(path).name}`,
  (_, { digest, size }) => size > 0 ? digest : undefined,
];

/** Marks the differences that are moves, and puts removals first: a path may lose a file and gain a folder. */
export function withMoves(differences: Difference[], contents: Pick<ContentStore, "textOf">): Difference[] {
  const removals = differences.filter((difference) => !difference.after);
  const others = differences.filter((difference) => difference.after);
  const departed = new Set(removals.filter((removal) => removal.before?.type === "file"));
  const arrived = others.filter((other) => other.after?.type === "file");
  for (const evidence of EVIDENCE) pairBy(evidence, departed, arrived, sameContent);

  const added = arrived.filter((arrival) => !arrival.before && holdsLinks(arrival.path));
  for (const evidence of evidenceOfTexts(contents)) pairBy(evidence, departed, added, () => true);
  return [...removals, ...others];
}

/** For notes whose links were rewritten on the way: those that kept their name, any others, and those that link to themselves. */
function evidenceOfTexts(contents: Pick<ContentStore, "textOf">): Evidence[] {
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
