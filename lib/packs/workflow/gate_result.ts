/** What a gate has against stopping. With no objections, it is open. */
export interface GateResult {
  objections: string[];
  /** What it could not look at. */
  notices?: string[];
}
