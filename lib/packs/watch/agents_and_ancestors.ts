import { LocalizedError } from "../../messages/localized_error.ts";
import { runProgram } from "../../system/run_program.ts";
import { outputOf } from "./output_of.ts";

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
export async function agentsAndAncestors(agents: string[]): Promise<Set<number>> {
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
