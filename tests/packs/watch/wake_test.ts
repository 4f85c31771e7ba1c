import { wakeTime } from "../../../lib/packs/watch/wake.ts";
import { freshWatch } from "../../../lib/packs/watch/watch_state.ts";
import { processOf } from "../../../lib/protocol/registrar.ts";
import { equal, has } from "../../support/assert.ts";
import { installed } from "../../support/machine.ts";
import { dueHandlers } from "../../support/matchers.ts";
import { open } from "../../support/scratch.ts";
import { NO_TMUX } from "../../support/tmux.ts";
import { watchedSubagent } from "../../support/watched_subagent.ts";

Deno.test("wakeTime()", async (t) => {
  const { watch: config } = (await open()).config;
  function secondsUntilWake(fields) {
    const watch = { ...freshWatch(), idleSince: 1e6, wokenAt: 1e6, panes: [{}], ...fields };
    return (wakeTime(watch, config) - 1e6) / 1000;
  }
  await t.step("waits 45 s at first", () => equal(secondsUntilWake({ wokenAt: 0 }), 45));
  await t.step("backs off from 60 s to five minutes", () => {
    equal([0, 1, 2, 3, 9].map((quietWakes) => secondsUntilWake({ quietWakes })), [60, 120, 240, 300, 300]);
  });
  await t.step("is reset by a stall", () => equal(secondsUntilWake({ quietWakes: 9, panes: [{ alert: {} }] }), 60));
  await t.step("never comes without subagents", () => equal(secondsUntilWake({ panes: [] }), Infinity));
  await t.step("never comes while the agent works", () => equal(secondsUntilWake({ idleSince: 0 }), Infinity));
});

Deno.test("a waking hook is registered for each way in which the agent comes to rest", async (t) => {
  const { pc, root } = await installed({}, "--with", "watch");
  const events = [
    { hook_event_name: "Stop" },
    { hook_event_name: "StopFailure" },
    { hook_event_name: "SessionStart", source: "clear" },
  ];
  for (const event of events) {
    await t.step(event.hook_event_name, () => {
      const handlers = dueHandlers(pc.registered(root), event, { inBackground: true });
      equal(handlers.map((handler) => processOf(handler).name), ["watch"]);
    });
  }
});

Deno.test("after an error of the model's service, a stall wakes the agent", NO_TMUX, async () => {
  await using orchestrator = await watchedSubagent("idle_seconds: 1.5");
  const { code, stdout, stderr } = await orchestrator.inBackground({ hook_event_name: "StopFailure" });
  equal({ code, stdout }, { code: 2, stdout: "" });
  has(stderr, "Stalled: the agent in tmux session sub ", "| Delete the drafts?");
});
