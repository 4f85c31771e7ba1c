// Records what each call changes, with the earlier contents, and says so if notes were lost.
import { ADAPTERS } from "../lib/agents/mod.ts";
import { historyHook } from "../lib/packs/history/mod.ts";
import { runHooks } from "../lib/protocol/mod.ts";

await runHooks(ADAPTERS, [historyHook]);
