import { LEDGER } from "../../history/observe/mod.ts";
import { defineHook } from "../../protocol/hook.ts";
import { stateFolder } from "../../protocol/hook_options.ts";
import { probeDatabase } from "../../state/probe_database.ts";
import { history } from "./history.ts";

export const historyHook = defineHook({
  name: "history",
  handle: history,
  probe: ({ options }) => probeDatabase(stateFolder(options), LEDGER),
});
