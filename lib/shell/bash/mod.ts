// TODO
export { readBash } from "./read_bash.ts";
