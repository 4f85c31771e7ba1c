import { until } from "../e2e/clients.ts";
import { equal } from "../support/assert.ts";
import { installed } from "../support/machine.ts";
import { NO_TMUX, privateTmux } from "../support/tmux.ts";

Deno.test("watch --once lists the panes", NO_TMUX, async () => {
  const { pc, cli } = await installed();
  await using server = privateTmux(pc);
  for (const [name, mode] of [["busy", "steps"], ["done", "none"], ["left", "dialog"], ["stuck", "dialog"]]) {
    await server.start(name, mode);
  }
  await until(async () => (await server.tmux("capture-pane", "-p", "-t", "stuck")).stdout.includes("waiting"));
  const { code, stdout } = await cli(
    "watch",
    "--once",
    "--json",
    "--socket",
    server.socket,
    "--interval",
    "1",
    "--skip",
    "left",
  );
  equal([code, JSON.parse(stdout).panes.map(({ session, running, stalled }) => [session, running, stalled])], [
    1,
    [["busy", true, false], ["done", false, false], ["stuck", true, true]],
  ]);
});
