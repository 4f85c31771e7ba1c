import { pause, until } from "../../e2e/clients.ts";
import { equal, has, lacks } from "../../support/assert.ts";
import { installed } from "../../support/machine.ts";
import { CONFIG, scratch, write } from "../../support/scratch.ts";
import { NO_TMUX, privateTmux } from "../../support/tmux.ts";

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

Deno.test("without tmux the pack is off, and doctor says so", async () => {
  const { pc, root, hook } = await installed({ [CONFIG]: "watch: { sessions: a }" }, "--with", "watch");
  const options = { env: { PATH: scratch() } };
  equal((await hook("watch", { prompt: "go" }, options)).silent, true);
  has((await pc.cli(["doctor", "--vault", root], options)).stdout, "tmux is not installed", "All is well");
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
