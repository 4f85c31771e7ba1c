import { steadyText, track } from "../../../lib/packs/watch/stalls.ts";
import { startedSessions } from "../../../lib/packs/watch/started_sessions.ts";
import { wakeTime } from "../../../lib/packs/watch/wake.ts";
import { freshWatch } from "../../../lib/packs/watch/watch_state.ts";
import { pause, until } from "../../e2e/clients.ts";
import { assert, equal, has, lacks } from "../../support/assert.ts";
import { installed, machine } from "../../support/machine.ts";
import { CONFIG, open, scratch, write } from "../../support/scratch.ts";
import { NO_TMUX, privateTmux } from "../../support/tmux.ts";

Deno.test("steadyText() takes spinners and timers for no progress, and a counter for progress", () => {
  for (
    const [a, b] of [["⠋ Working", "⠙ Working"], ["✻ Hm… (59s)", "✶ Hm… (1m 2s)"], ["| 9:59", "/ 10:00:01"], [
      "Elapsed 1.2s",
      "Elapsed 13.4s",
    ]]
  ) {
    equal(steadyText(a), steadyText(b));
  }
  assert.notEqual(steadyText("step 1 of 9"), steadyText("step 2 of 9"));
});

Deno.test("track() reports a stall once, until the pane changes", () => {
  let panes = [];
  const alerts = ["a", "a", "a", "a", "b", "b", "b"].map((text, n) => {
    panes = track(panes, [{ key: "k", id: "%1", server: [], session: "s", text }], n * 20, 30, (english) => english);
    const { alert } = panes[0];
    panes[0].alert = undefined;
    return Number(Boolean(alert));
  });
  equal(alerts, [0, 0, 1, 0, 0, 0, 1]);
});

Deno.test("wakeTime() waits 45 s, then backs off from 60 s to five minutes, and a stall resets that", async () => {
  const { watch: config } = (await open()).config;
  const after = (more) =>
    (wakeTime({ ...freshWatch(), idleSince: 1e6, wokenAt: 1e6, panes: [{}], ...more }, config) - 1e6) / 1000;
  equal([after({ wokenAt: 0 }), ...[0, 1, 2, 3, 9].map((quietWakes) => after({ quietWakes }))], [
    45,
    60,
    120,
    240,
    300,
    300,
  ]);
  equal([after({ quietWakes: 9, panes: [{ alert: {} }] }), after({ panes: [] }), after({ idleSince: 0 })], [
    60,
    Infinity,
    Infinity,
  ]);
});

Deno.test("the hook reads only sessions that the agent started or the config names", NO_TMUX, async () => {
  const { pc, root, hook } = await installed({}, "--with", "watch");
  await using server = privateTmux(pc);
  write(root, {
    [CONFIG]: `watch: { interval_seconds: 0.3, socket: ${server.socket}, sessions: [named-*], skip: named-skip }`,
  });
  for (const name of ["private", "named-own", "named-skip", "named-ü x", "sub"]) await server.start(name, "dialog");
  const [pid, id] = (await server.tmux("display", "-p", "-t", "named-own", "#{pid} #{pane_id}")).stdout.trim().split(
    " ",
  );
  const options = { env: { TMUX: `/x,${pid},0`, TMUX_PANE: id } };
  const call = (command) =>
    hook("watch", { hook_event_name: "PostToolUse", tool_name: "Bash", tool_input: { command } }, options);
  let { context: heard, notice: told } = await call(
    `${server.startCommand("sub", "dialog")}; echo tmux new -s private`,
  );
  await until(async () => {
    const { context, notice } = await hook("watch", { prompt: "go" }, options);
    [heard, told] = [heard + context, told + notice];
    return heard.match(/Stalled/g)?.length >= 2;
  });
  has(
    heard,
    "session sub ",
    "session named-ü x ",
    "| Delete the drafts?",
    new RegExp(`tmux -L ${server.socket} send-keys -t %\\d+ Enter`),
  );
  lacks(heard, "private", "named-own", "named-skip");
  has(told, "has stalled");
  await pause(400);
  equal((await call("ls")).silent, true);
});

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

Deno.test("without tmux the pack is off, and doctor says so", async () => {
  const { pc, root, hook } = await installed({ [CONFIG]: "watch: { sessions: a }" }, "--with", "watch");
  const options = { env: { PATH: scratch() } };
  equal((await hook("watch", { prompt: "go" }, options)).silent, true);
  has((await pc.cli(["doctor", "--vault", root], options)).stdout, "tmux is not installed", "All is well");
});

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

Deno.test("a watched subagent does not watch its siblings", NO_TMUX, async () => {
  const { pc, root, hook } = await installed({}, "--with", "watch");
  await using server = privateTmux(pc);
  write(root, { [CONFIG]: `watch: { interval_seconds: 0.2, socket: ${server.socket}, sessions: sub-* }` });
  for (const name of ["sub-a", "sub-b"]) await server.start(name, "dialog");
  await until(async () => (await hook("watch", { prompt: "go" })).context.includes("Stalled"));
  const env = { TMUX: `/x,${(await server.tmux("display", "-p", "#{pid}")).stdout.trim()},0`, TMUX_PANE: "%0" };
  for (const _ of [1, 2, 3]) {
    equal((await pause(250).then(() => hook("watch", { session_id: "a", prompt: "go" }, { env }))).silent, true);
  }
});
