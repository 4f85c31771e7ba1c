import { reasonOf } from "../messages/mod.ts";
import type { Reply } from "../protocol/mod.ts";
import type { Vault } from "../vault/mod.ts";

/** The reply of a check or, if that fails, a notice of it. So what else a hook has to say is not lost with it. */
export async function orNotice(vault: Vault, check: () => Reply | Promise<Reply>): Promise<Reply> {
  try {
    return await check();
  } catch (error) {
    return { notices: [vault.messages.afterChange.checksFailed(reasonOf(error, vault.messages))] };
  }
}
