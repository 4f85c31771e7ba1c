// Reads panes from tmux and processes from ps. It only lists and captures, and never sends keys.
import { LocalizedError } from "../../messages/mod.ts";
import { type Outcome, runIfInstalled, runProgram } from "../../system/mod.ts";

/** The arguments that select a tmux server, such as `-L name`. Empty for the server that a plain `tmux` reaches. */
export type Server = string[];

/** A pane of a tmux server. */
export interface Pane {
  server: Server;
  /** Unique across servers, and unchanged when the session is renamed. */
  key: string;
  sessionKey: string;
  id: string;
  pid: number;
  session: string;
  /** When the pane's session was created, in milliseconds. */
  createdAt: number;
}

/** A pane, and its text if an agent runs in it. */
export type SeenPane = Pane & { text?: string };

const TIMEOUT_MS = 5000;
/** The session's name comes last, since it may hold blanks. */
const PANE_FORMAT = "#{pane_id} #{pane_pid} #{pid} #{session_id} #{session_created} #{session_name}";

/**
 * Errors that only mean "no such server or pane". tmux exits with 1 for every failure, but never translates messages.
 */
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

/** Adds the text of each pane in which an agent runs. No other pane is read. Throws if tmux or ps fails. */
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

/** Runs a tmux command and returns its output, or "" if tmux, the server or the pane does not exist. */
async function askTmux(server: Server, command: string[]): Promise<string> {
  // Without -u, tmux turns umlauts into _ under a plain locale.
  const outcome = await runIfInstalled("tmux", ["-u", ...server, ...command], { timeoutMs: TIMEOUT_MS });
  if (!outcome) return "";
  if (outcome.code !== 0 && NOTHING_THERE.some((words) => words.test(outcome.stderr))) return "";
  return outputOf("tmux", outcome);
}

/** A running process. `text` is its name or its command line. */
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

/** The pids of the running agents and of all their ancestors. Throws if ps fails. */
async function agentsAndAncestors(agents: string[]): Promise<Set<number>> {
  // Two calls of ps: both columns may contain blanks, so each must come last in its line.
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

/** Returns a program's output. Throws if it failed, so that a failure is not mistaken for an empty list. */
function outputOf(program: string, outcome: Outcome): string {
  if (outcome.timedOut) throw new LocalizedError((messages) => messages.watch.noAnswer(program));
  if (outcome.code === 0) return outcome.stdout;

  const [complaint] = outcome.stderr.trim().split("\n");
  throw new LocalizedError((messages) =>
    messages.watch.programFailed(program, outcome.code, complaint || messages.checker.noOutput)
  );
}
