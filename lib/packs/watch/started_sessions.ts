import type { EventOf } from "../../protocol/mod.ts";
import { fits, isLiteral, type Options, parseOptions, readLine, withWildcards } from "../../shell/mod.ts";
import { listPanes, type Pane, type Server } from "./panes.ts";
import type { Started } from "./watch_state.ts";

/** One command of a `tmux` call, which may hold several. */
interface TmuxCommand {
  server: Server;
  name: string;
  args: string[];
}

// tmux accepts a command's alias, or any unique prefix of its name.
const NEW_SESSION = /^new(?:-s\w*)?$/;
const NEW_PANE = /^(?:new-?w|split)/;

/** The options that take a value: of `tmux` itself, and of `new-session`. */
const TMUX_VALUE_OPTIONS = "L S f c";
const NEW_SESSION_VALUE_OPTIONS = "s n c x y e F t";
/** tmux replaces these with `_` in a session's name. */
const TARGET_SEPARATORS = /[.:]/g;

/** For a client that does not tell how long a call took. */
const ASSUMED_CALL_MS = 10_000;
/**
 * Tolerance for a session's creation time: tmux counts whole seconds, and the hook starts a moment after the call ends.
 * If the command spells out the session's name, a mix-up is unlikely and the tolerance is larger.
 */
const SLACK_MS = 1500;
const SLACK_FOR_KNOWN_NAME_MS = 5000;

/**
 * The tmux sessions and panes that a finished shell call started. A session counts if `new-session` names it and it was
 * created during the call, which rules out the user's older session of that name. In older sessions, only new panes
 * count.
 */
export async function startedSessions(event: EventOf<"afterTool" | "toolFailed">, now: number): Promise<Started[]> {
  const callStart = now - (event.durationMs ?? ASSUMED_CALL_MS);
  const started: Started[] = [];
  for (const command of tmuxCommands(event.call.subject, event.cwd)) {
    const { server, name } = command;
    if (NEW_SESSION.test(name)) {
      for (const pane of await panesOfNewSession(command, callStart)) {
        started.push({ server, key: pane.sessionKey, at: now });
      }
    } else if (NEW_PANE.test(name) && event.kind === "afterTool") {
      const pane = await newestPane(server, started);
      if (pane) started.push({ server, key: pane.key, at: now });
    }
  }
  return started;
}

function tmuxCommands(line: string, cwd: string): TmuxCommand[] {
  const commands: TmuxCommand[] = [];
  for (const { name, args } of readLine("bash", line, cwd).commands) {
    if (name !== "tmux") continue;
    const options = parseOptions(args, TMUX_VALUE_OPTIONS, { stop: true });
    const server = serverOf(options);
    for (const [index, word] of options.operands.entries()) {
      const startsCommand = index === 0 || options.operands[index - 1] === ";";
      if (startsCommand) commands.push({ server, name: word, args: options.operands.slice(index + 1) });
    }
  }
  return commands;
}

function serverOf(options: Options): Server {
  const server: Server = [];
  for (const flag of ["L", "S"]) {
    const socket = options.value(flag);
    if (socket) server.push(`-${flag}`, socket);
  }
  return server;
}

async function panesOfNewSession({ server, args }: TmuxCommand, callStart: number): Promise<Pane[]> {
  const givenName = parseOptions(args, NEW_SESSION_VALUE_OPTIONS, { stop: true }).value("s");
  const name = givenName?.replace(TARGET_SEPARATORS, "_") ?? withWildcards("*");
  const earliest = callStart - (isLiteral(name) ? SLACK_FOR_KNOWN_NAME_MS : SLACK_MS);

  const panes = await listPanes(server);
  return panes.filter((pane) => fits(name, pane.session) && pane.createdAt >= earliest);
}

async function newestPane(server: Server, taken: Started[]): Promise<Pane | undefined> {
  const panes = await listPanes(server);
  const free = panes.filter((pane) => !taken.some((entry) => entry.key === pane.key));
  return free.sort((a, b) => paneNumber(b) - paneNumber(a)).at(0);
}

/** tmux numbers panes in the order in which they are made: `%0`, `%1`. */
function paneNumber(pane: Pane): number {
  return Number(pane.id.slice("%".length));
}
