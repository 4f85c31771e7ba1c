import type { Command, FileEffect } from "../../shell/command.ts";
import { mainVaultOf } from "../../vault/open_vault.ts";
import type { GuardContext } from "./guard_context.ts";
import { locate } from "./locate.ts";

/** Commands with those of their effects that fall to one checkout, and the context to judge them in. */
export interface CheckoutPart {
  commands: Command[];
  context: GuardContext;
}

/** A command in a worktree can reach into the main checkout, which holds the user's real notes and the hooks. */
export function splitByCheckout(commands: Command[], context: GuardContext): CheckoutPart[] {
  const { vault } = context;
  if (!vault.main) return [{ commands, context }];

  const inMain: GuardContext = { ...context, vault: mainVaultOf(vault) };
  const isInMain = ({ path }: FileEffect) =>
    locate(path, context).zone !== "vault" && locate(path, inMain).zone === "vault";
  const withEffects = (test: (effect: FileEffect) => boolean) =>
    commands.map((command) => ({ ...command, effects: command.effects.filter(test) }));
  return [
    { commands: withEffects((effect) => !isInMain(effect)), context },
    { commands: withEffects(isInMain), context: inMain },
  ];
}
