import { findingLine, type RulebookResult } from "../../instructions/rulebook_result.ts";
import type { Messages } from "../../messages/en.ts";
import { oneLine } from "../../text/one_line.ts";

const MAX_LINE_LENGTH = 2000;

/** The checker's output. Other programs read these lines, so their form is fixed. */
export function rulebookReport({ checks, findings, warnings }: RulebookResult, messages: Messages): string {
  const say = messages.rulebook;
  const lines = [
    ...findings.map((finding) => findingLine(finding, messages)),
    ...warnings.map(messages.checker.warning),
    findings.length > 0 ? say.totals(findings.length, checks) : say.nothingFound(checks),
  ];
  return lines.map((line) => oneLine(line, MAX_LINE_LENGTH)).join("\n");
}
