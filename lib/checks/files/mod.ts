// TODO
export { describeFinding, fileChecks, type FileFinding } from "./check_table.ts";
