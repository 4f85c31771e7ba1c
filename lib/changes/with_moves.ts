// On disk a move is a removal in one place, and the same file in another.
import { splitPath } from "../vault/vault_path.ts";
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
export function withMoves(differences: Difference[]): Difference[] {
  const removals = differences.filter((difference) => !difference.after);
  const others = differences.filter((difference) => difference.after);
  const departed = new Set(removals.filter((removal) => removal.before?.type === "file"));
  const arrived = departed.size > 0 ? others.filter((other) => other.after?.type === "file") : [];

  for (const evidence of EVIDENCE) {
    const sources = Map.groupBy(departed, ({ path, before }) => before && evidence(path, before));
    const unpaired = arrived.filter((arrival) => arrival.movedFrom === undefined);
    const targets = Map.groupBy(unpaired, ({ path, after }) => after && evidence(path, after));
    for (const [key, [source, secondSource]] of sources) {
      const [target, secondTarget] = targets.get(key) ?? [];
      if (!key || !target || secondSource || secondTarget || !sameContent(source.before, target.after)) continue;
      target.movedFrom = source.path;
      departed.delete(source);
    }
  }
  return [...removals, ...others];
}
