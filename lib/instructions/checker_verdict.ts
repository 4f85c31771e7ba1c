/** A finding of any checker. */
export interface CheckerFinding {
  line: string;
  isMajor: boolean;
  /** The same for the same fault, though its line in the file has moved. */
  identity: string;
  /** Whether what it finds fault with has a name in it: a link's target, an imported path, a skill. */
  mentions(name: string): boolean;
  /** Whether it is about the file at a vault path, or one in that folder. */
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
