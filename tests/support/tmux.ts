import { needs } from "./machine.ts";
import { scratch } from "./scratch.ts";

export const NO_TMUX = needs("tmux");

/** A private tmux server for a scratch machine, and commands that stand in for subagents. */
export function privateTmux(pc) {
  const bin = scratch();
  const socket = `vh${crypto.randomUUID().slice(0, 6)}`;
  pc.env.TMUX_TMPDIR = scratch();
  Deno.writeTextFileSync(
    `${bin}/pi`,
    `#!/bin/bash
    case $1 in
      dialog) echo "Delete the drafts? (y/n)"; for i in $(seq 900); do printf '\\r⠋ waiting (%ss)' $i; read -t 0.1 && exit; done ;;
      steps) for i in $(seq 900); do echo "step $i"; sleep 0.1; done ;;
    esac`,
    { mode: 0o755 },
  );
  const tmux = (...args) => pc.run("tmux", ["-L", socket, "-f", "/dev/null", ...args]);
  /** Under a wrapper, which hides the agent from `pane_current_command`. */
  const agent = (mode) => `bash -c "${bin}/pi ${mode}; sleep 90"`;
  return {
    socket,
    tmux,
    start: (name, mode) => tmux("new-session", "-d", "-s", name, agent(mode)),
    startCommand: (name, command) =>
      `tmux -L ${socket} -f /dev/null new-session -d -s ${name} '${/ /.test(command) ? command : agent(command)}'`,
    [Symbol.asyncDispose]: () => tmux("kill-server"),
  };
}

/** The command lines of a vault's watch processes. */
export async function watchers(pc, root) {
  return (await pc.run("ps", ["-Aww", "-o", "args="])).stdout.split("\n").filter((line) =>
    line.includes(root) && line.includes("--wake")
  );
}
