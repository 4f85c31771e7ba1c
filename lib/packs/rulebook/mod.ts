// The built-in checker. It finds instructions that the client will not load, or that point to something missing.
// Start with check_rulebook.ts, which lists the checks, runs them and formats the report. read_instructions.ts reads
// the files once for all checks, and checks/ holds the checks themselves.
export { checkRulebook, rulebookReport } from "./check_rulebook.ts";
