// Looks at tmux. It only ever lists and captures: no key is sent from here.
import { runIfInstalled, runProgram } from "../../system/run_program.ts";

/** The arguments that name a tmux server. None is the one that the agent's own `tmux` would reach. */
export type Server = string[];

/** A pane of a tmux server. */
export interface Pane {
  server: Server;
  /** Unique across servers, and the same after a renaming. */
  key: string;
  sessionKey: string;
  id: string;
  pid: number;
  session: string;
  /** When its session was made, in milliseconds. */
  createdAt: number;
}

/** A pane, and its text if an agent runs in it. */
export type Seen = Pane & { text?: string };

const FORMAT = "#{pane_id} #{pane_pid} #{pid} #{session_id} #{session_created} #{session_name}";

/** Whether tmux is installed. */
export async function hasTmux(): Promise<boolean> {
  return await tmux(["-V"]) !== undefined;
}

async function tmux(args: string[]): Promise<string | undefined> {
  // Without -u, tmux turns umlauts into _ under a plain locale.
  const outcome = await runIfInstalled("tmux", ["-u", ...args], { timeoutMs: 5000 });
  if (outcome?.timedOut) throw new Error("tmux does not answer");
  return outcome && (outcome.code === 0 ? outcome.stdout : ""); // No server, or a pane that has just gone.
}

/** The key of the pane that this process runs in, from the variables that tmux sets. */
export function ownPane(env: (name: string) => string | undefined): string {
  return `${env("TMUX")?.split(",").at(-2)}${env("TMUX_PANE")}`;
}

/** All panes of a server. */
export async function listPanes(server: Server): Promise<Pane[]> {
  const lines = (await tmux([...server, "list-panes", "-a", "-F", FORMAT]))?.split("\n").filter(Boolean) ?? [];
  return lines.map((line) => {
    const [id, pid, serverPid, sessionId, created, ...name] = line.split(" ");
    return {
      server,
      key: serverPid + id,
      sessionKey: serverPid + sessionId,
      id,
      pid: Number(pid),
      session: name.join(" "),
      createdAt: Number(created) * 1000,
    };
  });
}

/** Captures the panes in whose process tree an agent lives. No other pane is read. */
export async function look(panes: Pane[], agents: string[]): Promise<Seen[]> {
  const alive = panes.length > 0 ? await agentsAndAncestors(agents) : new Set();
  const unique = new Map(panes.map((pane) => [pane.key, pane]));
  return Promise.all([...unique.values()].map(async (pane) => ({
    ...pane,
    text: alive.has(pane.pid) ? await tmux([...pane.server, "capture-pane", "-p", "-J", "-t", pane.id]) : undefined,
  })));
}

async function agentsAndAncestors(agents: string[]): Promise<Set<number>> {
  // Both columns may hold blanks, so each has to be the last.
  const tables = await Promise.all(
    ["comm", "args"].map((column) =>
      runProgram("ps", ["-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "stat=", "-o", `${column}=`])
    ),
  );
  const [byName, byArguments] = tables.map((
    { stdout },
  ) => [...stdout.matchAll(/^ *(\d+) +(\d+) +([^Z\s]\S*) +(.*)$/gm)]);
  if (byName.length === 0) throw new Error(`ps lists no process: ${tables[0].stderr}`);
  const parents = new Map(byName.map(([, pid, parent]) => [Number(pid), Number(parent)]));
  const isAgent = (path = "") => agents.includes(path.replace(/^.*\/|\.(?:exe|[cm]?js|sh)$/g, ""));
  const found = [
    ...byName.filter((row) => isAgent(row[4].trim())),
    // A script is named by its interpreter's first argument.
    ...byArguments.filter((row) => isAgent(/^(?:\S*(?:node|bun|sh|python[\d.]*) )?(\S+)/.exec(row[4])?.[1])),
  ];
  const alive = new Set<number>();
  for (const row of found) {
    for (let pid = Number(row[1]); pid > 0 && !alive.has(pid); pid = parents.get(pid) ?? 0) alive.add(pid);
  }
  return alive;
}
