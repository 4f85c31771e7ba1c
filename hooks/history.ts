// Records what each call changes, with the earlier contents, and says so if notes were lost.
import { ADAPTERS } from "../lib/agents/adapters.ts";
import { historyHook } from "../lib/packs/history/history_hook.ts";
import { runHooks } from "../lib/protocol/run_hook.ts";

await runHooks(ADAPTERS, [historyHook]);
