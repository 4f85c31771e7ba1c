// TODO
export { capturePanes, hasTmux, listPanes, ownPane, type SeenPane, type Server } from "./panes.ts";
export { alertsOf, track, type TrackedPane } from "./stalls.ts";
export { configuredServer } from "./take_look.ts";
export { sleep } from "./wake.ts";
export { watchHook } from "./watch_hook.ts";
export { freshWatch, WATCH } from "./watch_state.ts";
