// TODO
export { readPowershell } from "./read_powershell.ts";
