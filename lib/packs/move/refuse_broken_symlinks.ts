import { look } from "../../system/look.ts";
import { resolvePath } from "../../system/paths.ts";
import { splitPath, vaultPath, type VaultRoots } from "../../vault/vault_path.ts";
import { refusal } from "./move_plan.ts";
import type { Relocation } from "./relocation.ts";

/** Throws if a move would make a symbolic link lead elsewhere: a relative one that it moves, or one to what it moves. */
export function refuseBrokenSymlinks(vault: VaultRoots, symlinks: string[], relocation: Relocation): void {
  for (const path of symlinks) {
    // One that is broken already has nothing to lose.
    if (look(() => Deno.statSync(`${vault.root}/${path}`)).kind !== "found") continue;
    const target = Deno.readLinkSync(`${vault.root}/${path}`);
    const targetFrom = (link: string) => resolvePath(`${vault.realRoot}/${splitPath(link).folder}`, target);

    const before = targetFrom(path);
    const inVault = vaultPath(vault, before);
    const after = targetFrom(relocation.newPathOf(path));
    const staysRight = inVault === undefined
      ? after === before
      : vaultPath(vault, after) === relocation.newPathOf(inVault);
    if (!staysRight) throw refusal((say) => say.wouldBreakSymlink(path));
  }
}
