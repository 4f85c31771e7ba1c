import { hasTmux, listPanes, look, ownPane } from "../packs/watch/panes.ts";
import { track, type Tracked } from "../packs/watch/stalls.ts";
import { configuredServer } from "../packs/watch/take_look.ts";
import { freshWatch, WATCH } from "../packs/watch/watch_state.ts";
import { openDatabase } from "../state/database.ts";
import { sessionStore } from "../state/session_store.ts";
import { matchGlobs } from "../system/match_globs.ts";
import { print } from "../system/stdio.ts";
import { renderSections } from "../text/fit_context.ts";
import { oneLine } from "../text/one_line.ts";
import { table } from "../text/table.ts";
import { type ExitCode, show } from "./command.ts";
import { stateOf, type StateOptions } from "./state_of.ts";

interface Options extends StateOptions {
  once?: boolean;
  socket?: string;
  skip?: string[];
  interval?: string;
}

/** Watches every pane that runs an agent, for a person. With `once`, lists the panes after two looks. */
export async function watch(options: Options): Promise<ExitCode> {
  const { vault, state } = await stateOf(options);
  const config = vault.config.watch;
  const interval = Number(options.interval ?? config.interval_seconds) * 1000;
  if (!(interval > 0)) throw new Error("--interval takes a number of seconds above 0");
  if (!await hasTmux()) throw new Error("tmux is not installed");
  const server = options.socket ? ["-L", options.socket] : configuredServer(vault);
  const skipped = matchGlobs([...config.skip, ...options.skip ?? []]);
  const pause = () => new Promise((resolve) => setTimeout(resolve, interval + 5));
  async function next(before: Tracked[]) {
    const panes = (await listPanes(server)).filter(({ key, session }) =>
      key !== ownPane(Deno.env.get) && !skipped(session)
    );
    const seen = await look(panes, config.agents);
    return { seen, tracked: track(before, seen, Date.now(), interval, (english) => english) };
  }

  if (options.once) {
    let { seen, tracked } = await next([]);
    if (tracked.length > 0) ({ seen, tracked } = await pause().then(() => next(tracked)));
    const panes = seen.map(({ key, id, session, text }) => ({
      session,
      pane: id,
      running: text !== undefined,
      stalled: tracked.some((pane) => pane.key === key && pane.stalled),
    }));
    const rows = panes.map((
      { session, pane, running, stalled },
    ) => [oneLine(session), pane, stalled ? "stalled" : running ? "working" : "no agent"]);
    show(
      options,
      { panes },
      () =>
        [...table(rows), renderSections(tracked.flatMap(({ alert = [] }) => alert))].join("\n").trim() || "No panes.",
    );
    return panes.some(({ stalled }) => stalled) ? 1 : 0;
  }

  // In the state, so that a restart does not report an old stall again.
  const store = sessionStore(
    openDatabase(state, WATCH),
    `person ${server.join(" ")}`,
    () => ({ ...freshWatch(), seen: [] as Tracked[] }),
  );
  print(`Watching every ${interval / 1000} s. Ctrl-C ends it.`, Deno.stderr);
  for (;; await pause()) {
    const before = store.read().seen;
    const { tracked } = await next(before);
    const news = tracked.flatMap(({ alert = [] }) => alert);
    if (before.length > 0 && tracked.length === 0) news.push({ head: "The last agent has ended." });
    for (const section of news) {
      show(options, section, () => `${Deno.stdout.isTerminal() ? "\x07" : ""}${renderSections([section])}`);
    }
    store.update((watch) => watch.seen = tracked.map((pane) => ({ ...pane, alert: undefined })));
  }
}
