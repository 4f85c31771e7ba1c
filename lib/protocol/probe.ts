// Silence proves nothing, so `doctor` asks each hook to prove that it works.

/** The key that marks an input as doctor's sample. The hook then leaves no trace, and answers as below. */
export const PROBE_KEY = "vault_hooks_probe";

/** What a probed hook prints in place of its reply. */
export interface ProbeAnswer {
  alive: true;
  problems: string[];
}
