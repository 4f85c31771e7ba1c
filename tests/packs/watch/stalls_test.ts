import { en } from "../../../lib/messages/en/mod.ts";
import { track } from "../../../lib/packs/watch/stalls.ts";
import { equal } from "../../support/assert.ts";

Deno.test("track() reports a stall once, until the pane changes", () => {
  let panes = [];
  const alerts = ["a", "a", "a", "a", "b", "b", "b"].map((text, n) => {
    panes = track(panes, [{ key: "k", id: "%1", server: [], session: "s", text }], n * 20, 30, en);
    const { alert } = panes[0];
    panes[0].alert = undefined;
    return Number(Boolean(alert));
  });
  equal(alerts, [0, 0, 1, 0, 0, 0, 1]);
});
