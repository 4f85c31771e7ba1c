// Records what each call changes, with the earlier contents, and says so if notes were lost.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { LEDGER } from "../lib/changes/ledger_format.ts";
import { history } from "../lib/packs/history/history.ts";
import { stateFolder } from "../lib/protocol/hook_options.ts";
import { runHook } from "../lib/protocol/run_hook.ts";
import { probeDatabase } from "../lib/state/probe_database.ts";

await runHook(ADAPTERS, {
  name: "history",
  handle: history,
  probe: ({ options }) => probeDatabase(stateFolder(options), LEDGER),
});
