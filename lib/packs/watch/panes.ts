// Looks at tmux. It only ever lists and captures: no key is sent from here.
import { LocalizedError } from "../../messages/mod.ts";
import { type Outcome, runIfInstalled, runProgram } from "../../system/mod.ts";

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
export type SeenPane = Pane & { text?: string };

const TIMEOUT_MS = 5000;
/** The session's name comes last, since it may hold blanks. */
const PANE_FORMAT = "#{pane_id} #{pane_pid} #{pid} #{session_id} #{session_created} #{session_name}";

/** tmux exits with 1 for every failure. Only its words, which it never translates, tell that nothing is there. */
const NOTHING_THERE = [
  /^no server running/m,
  /^error connecting to .*\((?:No such file or directory|Not a directory|File name too long)\)/m,
  // The server has ended this very moment.
  /^(?:server exited|lost server)/m,
  // The server has no session.
  /^no current (?:target|session)/m,
  /^can't find pane/m,
];

/** Whether tmux is installed. Throws if it hangs. */
export async function hasTmux(): Promise<boolean> {
  const outcome = await runIfInstalled("tmux", ["-V"], { timeoutMs: TIMEOUT_MS });
  if (outcome?.timedOut) throw new LocalizedError((messages) => messages.watch.noAnswer("tmux"));
  return outcome !== undefined;
}

/** The key of the pane that this process runs in. tmux sets `TMUX` to "socket,server's pid,session". */
export function ownPane(env: (name: string) => string | undefined): string {
  const serverPid = env("TMUX")?.split(",").at(-2);
  return `${serverPid}${env("TMUX_PANE")}`;
}

/** All panes of a server; none if it does not run. Throws if tmux fails otherwise. */
export async function listPanes(server: Server): Promise<Pane[]> {
  const output = await askTmux(server, ["list-panes", "-a", "-F", PANE_FORMAT]);
  return output.split("\n").filter(Boolean).map((line) => parsePane(server, line));
}

/** Captures the panes in whose process tree an agent lives. No other pane is read. Throws if tmux or ps fails. */
export async function capturePanes(panes: Pane[], agents: string[]): Promise<SeenPane[]> {
  if (panes.length === 0) return [];
  const withAgent = await agentsAndAncestors(agents);

  async function capture(pane: Pane): Promise<SeenPane> {
    if (!withAgent.has(pane.pid)) return pane;
    return { ...pane, text: await askTmux(pane.server, ["capture-pane", "-p", "-J", "-t", pane.id]) };
  }
  const unique = new Map(panes.map((pane) => [pane.key, pane]));
  return await Promise.all([...unique.values()].map(capture));
}

function parsePane(server: Server, line: string): Pane {
  const [id, pid, serverPid, sessionId, createdSeconds, ...name] = line.split(" ");
  return {
    server,
    key: serverPid + id,
    sessionKey: serverPid + sessionId,
    id,
    pid: Number(pid),
    session: name.join(" "),
    createdAt: Number(createdSeconds) * 1000,
  };
}

/** What a tmux command prints: nothing if there is no tmux, no such server or no such pane. */
async function askTmux(server: Server, command: string[]): Promise<string> {
  // Without -u, tmux turns umlauts into _ under a plain locale.
  const outcome = await runIfInstalled("tmux", ["-u", ...server, ...command], { timeoutMs: TIMEOUT_MS });
  if (!outcome) return "";
  if (outcome.code !== 0 && NOTHING_THERE.some((words) => words.test(outcome.stderr))) return "";
  return outputOf("tmux", outcome);
}

/** A living process, with one column of `ps`. */
interface ProcessRow {
  pid: number;
  parent: number;
  text: string;
}

/** Pid, parent's pid, state and the rest of the line. */
const PS_ROW = /^ *(\d+) +(\d+) +(\S+) +(.*)$/gm;
const ZOMBIE_STATE = "Z";
/** The first word of a command line or, after an interpreter, the second: that is the script. */
const PROGRAM_OR_SCRIPT = /^(?:\S*(?:node|bun|sh|python[\d.]*) )?(\S+)/;
const FOLDER = /^.*\//;
const EXTENSION = /\.(?:exe|[cm]?js|sh)$/;

/** The pids of the living processes with one of these names, and of all above them. Throws if ps fails. */
async function agentsAndAncestors(agents: string[]): Promise<Set<number>> {
  // Both columns may hold blanks, so each has to be the last of its own table.
  const [names, commandLines] = await Promise.all([listProcesses("comm"), listProcesses("args")]);
  const agentRows = [
    ...names.filter((row) => agents.includes(programName(row.text.trim()))),
    ...commandLines.filter((row) => agents.includes(programName(PROGRAM_OR_SCRIPT.exec(row.text)?.[1] ?? ""))),
  ];

  const parents = new Map(names.map((row) => [row.pid, row.parent]));
  const found = new Set<number>();
  for (const row of agentRows) {
    for (let pid = row.pid; pid > 0 && !found.has(pid); pid = parents.get(pid) ?? 0) found.add(pid);
  }
  return found;
}

async function listProcesses(column: "comm" | "args"): Promise<ProcessRow[]> {
  const outcome = await runProgram("ps", ["-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "stat=", "-o", `${column}=`]);
  const rows: ProcessRow[] = [];
  for (const [, pid, parent, state, text] of outputOf("ps", outcome).matchAll(PS_ROW)) {
    if (!state.startsWith(ZOMBIE_STATE)) rows.push({ pid: Number(pid), parent: Number(parent), text });
  }
  // A working ps lists at least itself.
  if (rows.length === 0) throw new LocalizedError((messages) => messages.watch.noProcesses);
  return rows;
}

function programName(path: string): string {
  return path.replace(FOLDER, "").replace(EXTENSION, "");
}

/** What a program printed. Throws if it failed, since then an empty output says nothing. */
function outputOf(program: string, outcome: Outcome): string {
  if (outcome.timedOut) throw new LocalizedError((messages) => messages.watch.noAnswer(program));
  if (outcome.code === 0) return outcome.stdout;

  const [complaint] = outcome.stderr.trim().split("\n");
  throw new LocalizedError((messages) =>
    messages.watch.programFailed(program, outcome.code, complaint || messages.checker.noOutput)
  );
}
