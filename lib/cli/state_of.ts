import { stateFolderOf } from "../install/choose_setup.ts";
import { checkoutState } from "../state/worktree_state.ts";
import { resolvePath } from "../system/paths.ts";
import { openVault, type Vault } from "../vault/open_vault.ts";
import { mainCheckout } from "../vault/worktree.ts";
import { type CommonOptions, vaultFolder } from "./command.ts";

/** The options of a command that uses the state folder. */
export interface StateOptions extends CommonOptions {
  state?: string;
}

/** As {@link stateOf}, with the folder of the history and the workflow, which each worktree has for itself. */
export async function checkoutStateOf(options: StateOptions): Promise<{ vault: Vault; state: string }> {
  const { vault, state } = await stateOf(options);
  return { vault, state: checkoutState(state, vault) };
}

/** A command's vault, and its state folder: the one that was named, or else the one that the hooks use. */
export async function stateOf(options: StateOptions): Promise<{ vault: Vault; state: string }> {
  const vault = await openVault(vaultFolder(options));
  return {
    vault,
    state: options.state ? resolvePath(Deno.cwd(), options.state) : stateFolderOf(mainCheckout(vault).root),
  };
}
