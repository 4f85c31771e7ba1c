// Gathers the history's facts. This entry is all that a hook needs to record an event, and an Edit loads no more.
export { LEDGER } from "../store/format.ts";
export { type History, withHistory } from "../store/open.ts";
export { observe, turnOf } from "./events.ts";
export { leaveWordOfCall } from "./look.ts";
export { reachOf } from "./reach.ts";
