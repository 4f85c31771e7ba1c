/** A finding of any checker. */
export interface CheckerFinding {
  line: string;
  isMajor: boolean;
  /** Whether it is about the file at a vault path. */
  isAbout(path: string): boolean;
}

/** What a run of the checker came to. With no findings, no warnings and no failure, all is well. */
export interface CheckerVerdict {
  code: number;
  findings: CheckerFinding[];
  /** The lines about checks that could not run. */
  warnings: string[];
  /** Why the run cannot be trusted. */
  failure?: string;
}
