import type { Messages } from "../messages/en.ts";

/** Something that the built-in checker found. */
export interface Finding {
  severity: "minor" | "major";
  check: string;
  file: string;
  message: string;
  /** Stays the same while the fault does, in any line and language. Only good for comparing. */
  identity: string;
  /** The link's target or the imported path, as written, or the name of the skill or agent. */
  subject?: string;
}

/** The result of the built-in checker. */
export interface RulebookResult {
  /** How many checks ran to their end. */
  checks: number;
  findings: Finding[];
  /** What could not be checked. */
  warnings: string[];
}

/** A finding as a line. Other programs read these lines, so their form is fixed. */
export function findingLine(finding: Finding, messages: Messages): string {
  return `[${messages.checker.severity[finding.severity]}] ${finding.file} — ${finding.message}`;
}
