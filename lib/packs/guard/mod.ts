// TODO
export { guardContext } from "./concern.ts";
export { guard } from "./guard.ts";
export { judgeLine } from "./judge.ts";
export { verdictOn } from "./verdict.ts";
