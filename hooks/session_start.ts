// Tells the agent what in the vault needs attention, and the user what is wrong with the config.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { reasonOf } from "../lib/messages/localized_error.ts";
import { briefing, halfDoneMove } from "../lib/packs/briefing/briefing.ts";
import { usefulCommands } from "../lib/packs/briefing/useful_commands.ts";
import type { EventOf } from "../lib/protocol/event.ts";
import { defineHook } from "../lib/protocol/hook.ts";
import { joinReplies, type Reply } from "../lib/protocol/reply.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";
import { nativePath } from "../lib/system/native_path.ts";
import { isAbsolute } from "../lib/system/paths.ts";
import { configNotices, type Vault } from "../lib/vault/open_vault.ts";
import { vaultPath } from "../lib/vault/vault_path.ts";

const hook = defineHook({
  name: "session_start",
  handle: async ({ event, vault, now }) =>
    joinReplies([
      { notices: [...configNotices(vault), ...elsewhereNotices(event, vault)] },
      await orFailure(vault, () => halfDoneMove(vault)),
      await orFailure(vault, () => briefing(vault, now)),
      await orFailure(vault, () => ({ context: usefulCommands(vault) })),
    ]),
  // `doctor` reads the config itself.
  probe: ({ vault, now }) => briefing(vault, now),
});

await runHooks(ADAPTERS, [hook]);

/** The client loads a checkout's local hooks in its other worktrees too. Outside the vault they may read nothing. */
function elsewhereNotices({ source, cwd }: EventOf<"start">, vault: Vault): string[] {
  // By a compaction, the agent may have changed its folder for a while.
  const isElsewhere = source !== "compact" && isAbsolute(cwd) && vaultPath(vault, cwd) === undefined;
  return isElsewhere ? [vault.messages.hooks.startedElsewhere(cwd, nativePath(vault.root))] : [];
}

/** A failure that reached the runner would take the session's only notice of a bad config with it. */
async function orFailure(vault: Vault, part: () => Reply | Promise<Reply>): Promise<Reply> {
  try {
    return await part();
  } catch (error) {
    return { notices: [vault.messages.hooks.failed("session_start", reasonOf(error, vault.messages))] };
  }
}
