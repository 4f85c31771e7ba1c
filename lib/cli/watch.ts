// The `watch` command, which watches agents in tmux for a person at a terminal.
import { LocalizedError, type Messages } from "../messages/mod.ts";
import {
  alertsOf,
  capturePanes,
  configuredServer,
  freshWatch,
  hasTmux,
  listPanes,
  ownPane,
  type SeenPane,
  type Server,
  sleep,
  track,
  type TrackedPane,
  WATCH,
} from "../packs/watch/mod.ts";
import { openDatabase, sessionStore } from "../state/mod.ts";
import { matchGlobs, print } from "../system/mod.ts";
import { oneLine, renderSections, type Section, table } from "../text/mod.ts";
import type { Vault } from "../vault/mod.ts";
import { type ExitCode, show, stateOf, type StateOptions } from "./command.ts";

interface WatchOptions extends StateOptions {
  once?: boolean;
  socket?: string;
  skip?: string[];
  interval?: string;
}

/** What is watched, from the config and the options. */
interface WatchSettings {
  server: Server;
  isSkipped: (session: string) => boolean;
  agents: string[];
  intervalMs: number;
  messages: Messages;
}

/** A pane as `--once --json` prints it. */
interface PaneReport {
  session: string;
  pane: string;
  running: boolean;
  stalled: boolean;
}

/** A timer may fire a little early, which would leave less than a full interval between two polls of the panes. */
const TIMER_SLACK_MS = 5;
const BELL = "\x07";

/** Watches every pane that runs an agent. With `--once`, polls the panes twice, lists them and ends. */
export async function watch(options: WatchOptions): Promise<ExitCode> {
  const { vault, state } = await stateOf(options);
  const settings = settingsOf(vault, options);
  if (!await hasTmux()) throw new LocalizedError((messages) => messages.watch.noTmux);
  return options.once ? await listOnce(settings, options) : await watchForever(settings, state, options);
}

function settingsOf(vault: Vault, options: WatchOptions): WatchSettings {
  const config = vault.config.watch;
  const seconds = Number(options.interval ?? config.interval_seconds);
  if (Number.isNaN(seconds) || seconds <= 0) throw new LocalizedError((messages) => messages.watch.badInterval);
  return {
    server: options.socket ? ["-L", options.socket] : configuredServer(vault),
    isSkipped: matchGlobs([...config.skip, ...options.skip ?? []]),
    agents: config.agents,
    intervalMs: seconds * 1000,
    messages: vault.messages,
  };
}

async function pollServer(
  settings: WatchSettings,
  before: TrackedPane[],
): Promise<{ seen: SeenPane[]; tracked: TrackedPane[] }> {
  const ownPaneKey = ownPane(Deno.env.get);
  const panes = await listPanes(settings.server);
  const watched = panes.filter((pane) => pane.key !== ownPaneKey && !settings.isSkipped(pane.session));
  const seen = await capturePanes(watched, settings.agents);
  return { seen, tracked: track(before, seen, Date.now(), settings.intervalMs, settings.messages) };
}

async function listOnce(settings: WatchSettings, options: WatchOptions): Promise<ExitCode> {
  let latest = await pollServer(settings, []);
  if (latest.tracked.length > 0) {
    await sleep(settings.intervalMs + TIMER_SLACK_MS);
    latest = await pollServer(settings, latest.tracked);
  }

  const { seen, tracked } = latest;
  const panes: PaneReport[] = seen.map(({ key, id, session, text }) => ({
    session,
    pane: id,
    running: text !== undefined,
    stalled: tracked.some((pane) => pane.key === key && pane.stalled),
  }));
  show(options, { panes }, () => describePanes(panes, alertsOf(tracked), settings.messages));
  return panes.some((pane) => pane.stalled) ? 1 : 0;
}

function describePanes(panes: PaneReport[], alerts: Section[], messages: Messages): string {
  if (panes.length === 0) return messages.watch.noPanes;
  const rows = panes.map((report) => [oneLine(report.session), report.pane, describePaneState(report, messages)]);
  return [...table(rows), renderSections(alerts)].join("\n").trim();
}

function describePaneState({ running, stalled }: PaneReport, messages: Messages): string {
  const { paneStates } = messages.watch;
  if (stalled) return paneStates.stalled;
  return running ? paneStates.working : paneStates.noAgent;
}

async function watchForever(settings: WatchSettings, state: string, options: WatchOptions): Promise<never> {
  const { server, intervalMs, messages } = settings;
  // Stored, so that a restart does not report an old stall again. Hooks also read this record, as a `Watch`.
  const freshRecord = () => ({ ...freshWatch(), seen: [] as TrackedPane[] });
  const store = sessionStore(openDatabase(state, WATCH), `person ${server.join(" ")}`, freshRecord, Date.now);
  const bell = Deno.stdout.isTerminal() ? BELL : "";
  print(messages.watch.watching(intervalMs / 1000), Deno.stderr);

  while (true) {
    const before = store.read().seen;
    const { tracked } = await pollServer(settings, before);

    const news = alertsOf(tracked);
    if (before.length > 0 && tracked.length === 0) news.push({ head: messages.watch.lastAgentEnded });
    for (const section of news) show(options, section, () => bell + renderSections([section]));

    store.update((record) => {
      record.seen = tracked.map((pane) => ({ ...pane, alert: undefined }));
    });
    await sleep(intervalMs + TIMER_SLACK_MS);
  }
}
