import type { LinkInFile } from "../links/link_index.ts";
import { type LinkResolver, linkResolver } from "../links/link_resolver.ts";
import { splitTarget } from "../markdown/split_target.ts";
import type { ChangedVault } from "./read_changes.ts";

/** Where links led before a call, told in the paths that files have now. */
export class VaultBefore {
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
