// Tells the agent what in the vault needs attention, and the user what is wrong with the config.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { briefing } from "../lib/packs/briefing/briefing.ts";
import { joinReplies } from "../lib/protocol/reply.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { configNotices } from "../lib/vault/open_vault.ts";

await runHook(ADAPTERS, {
  name: "session_start",
  handle: async ({ vault, now }) => joinReplies([{ notices: configNotices(vault) }, await briefing(vault, now)]),
  // `doctor` reads the config itself.
  probe: ({ vault, now }) => briefing(vault, now),
});
