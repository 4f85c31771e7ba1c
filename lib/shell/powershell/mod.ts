// Reads PowerShell. Start with read_powershell.ts, which walks the tree (syntax.ts) that parse_powershell.ts builds.
// evaluate.ts finds the values of words and expressions. For a cmdlet such as Remove-Item, cmdlet_call.ts binds the
// arguments, and run_cmdlet.ts records what it does to files.
export { readPowershell } from "./read_powershell.ts";
