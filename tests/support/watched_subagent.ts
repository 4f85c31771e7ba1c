import { until } from "../e2e/clients.ts";
import { installed } from "./machine.ts";
import { dueHandlers, wordsOfHandler } from "./matchers.ts";
import { CONFIG, write } from "./scratch.ts";
import { privateTmux } from "./tmux.ts";

/** A vault whose watch looks every 0.2 s at a private tmux server, on which the subagent `sub` waits at a dialog. */
export async function watchedSubagent(settings = "") {
  const { pc, root, hook } = await installed({}, "--with", "watch");
  const server = privateTmux(pc);
  write(root, { [CONFIG]: `watch: { interval_seconds: 0.2, socket: ${server.socket}, sessions: sub, ${settings} }` });
  await server.start("sub", "dialog");
  await until(async () => (await server.tmux("capture-pane", "-p", "-t", "sub")).stdout.includes("waiting"));

  return {
    ...server,
    pc,
    root,
    hook,
    /** Runs the hook that the client would start in the background for an event, and gives how it ended. */
    inBackground(fields, options = {}) {
      const event = { session_id: "s1", cwd: root, ...fields };
      const [handler] = dueHandlers(pc.registered(root), event, { inBackground: true });
      const [command, ...args] = wordsOfHandler(handler, root);
      return pc.run(command, args, { stdin: JSON.stringify(event), signal: AbortSignal.timeout(30_000), ...options });
    },
  };
}
