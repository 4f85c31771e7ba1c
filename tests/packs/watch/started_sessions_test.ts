import { startedSessions } from "../../../lib/packs/watch/started_sessions.ts";
import { equal } from "../../support/assert.ts";
import { machine } from "../../support/machine.ts";
import { NO_TMUX, privateTmux } from "../../support/tmux.ts";

Deno.test("an older session of the same name is not adopted, but a new pane in it is", NO_TMUX, async () => {
  const pc = machine();
  await using server = privateTmux(pc);
  await server.start("mine", "dialog");
  const path = `${pc.env.TMUX_TMPDIR}/tmux-${Deno.uid()}/${server.socket}`;
  const started = async (command, later) =>
    (await startedSessions({
      kind: "afterTool",
      cwd: "/",
      durationMs: 50,
      call: { subject: `tmux -S ${path} ${command}` },
    }, Date.now() + later))
      .map(({ key }) => key.replace(/^\d+/, ""));
  equal([await started("new -A -s mine", 0), await started("new -A -s mine", 60_000)], [["$0"], []]);
  await server.tmux("split-window");
  equal(await started("split-window -t mine", 60_000), ["%1"]);
});
