import type { Finding } from "../../instructions/rulebook_result.ts";
import type { Instructions } from "./read_instructions.ts";

/** Something that a check found. */
export interface Problem extends Omit<Finding, "check" | "identity"> {
  /** Which of a check's faults it is, if the check knows several. It goes into the finding's identity. */
  fault?: string;
}

/** What a check came to. */
export interface CheckResult {
  problems: Problem[];
  /** What would have been a problem, had everything been readable that could prove otherwise. */
  warnings?: string[];
}

/** One of the rulebook's checks. */
export type Check = (instructions: Instructions) => CheckResult;
