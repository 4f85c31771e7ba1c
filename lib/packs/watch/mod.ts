// The watch pack: tells an agent (the "orchestrator") when a subagent that it runs in tmux has stalled or ended. Start
// with watch_hook.ts, which loads watch.ts only if there may be work. A "poll" (poll_panes.ts) reads the panes through
// panes.ts, and stalls.ts compares them with the last poll. wake.ts polls in the background, started_sessions.ts finds
// the panes that a command started, and watch_state.ts is what is stored.
export { capturePanes, hasTmux, listPanes, ownPane, type SeenPane, type Server } from "./panes.ts";
export { configuredServer } from "./poll_panes.ts";
export { alertsOf, track, type TrackedPane } from "./stalls.ts";
export { sleep } from "./wake.ts";
export { watchHook } from "./watch_hook.ts";
export { freshWatch, WATCH } from "./watch_state.ts";
