import { defineHook, stateFolder } from "../../protocol/mod.ts";
import { probeDatabase } from "../../state/mod.ts";
import { exists } from "../../system/mod.ts";
import { asTmuxCall } from "./tmux_call.ts";
import { WATCH } from "./watch_state.ts";

export const watchHook = defineHook({
  name: "watch",
  async handle(call) {
    const { event, vault, options } = call;
    const hasWatched = exists(`${stateFolder(options)}/${WATCH.file}`);
    const mayHaveWork = hasWatched || vault.config.watch.sessions.length > 0 || asTmuxCall(event);
    return mayHaveWork ? (await import("./watch.ts")).watch(call) : {};
  },
  probe: ({ options }) => probeDatabase(stateFolder(options), WATCH),
});
