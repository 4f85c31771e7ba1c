import { stateFolderOf } from "../install/choose_setup.ts";
import { resolvePath } from "../system/paths.ts";
import { openVault, type Vault } from "../vault/open_vault.ts";
import { mainCheckout } from "../vault/worktree.ts";
import { type CommonOptions, vaultFolder } from "./command.ts";

/** The options of a command that uses the state folder. */
export interface StateOptions extends CommonOptions {
  state?: string;
}

/** A command's vault, and its state folder: the one that was named, or else the one that the hooks use. */
export async function stateOf(options: StateOptions): Promise<{ vault: Vault; state: string }> {
  const vault = await openVault(vaultFolder(options));
  return {
    vault,
    state: options.state ? resolvePath(Deno.cwd(), options.state) : stateFolderOf(mainCheckout(vault).root),
  };
}
