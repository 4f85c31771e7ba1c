// Proves that an install works. Start with `diagnose.ts`, which calls the other three files. `inspect_install.ts`
// compares the installed files with what this version would write, `probe_hook.ts` starts each hook with a sample
// event, and `check_packs.ts` checks what single packs need.
export { diagnose, type Diagnosis } from "./diagnose.ts";
