import { readProperties } from "../../../markdown/frontmatter.ts";
import type { CheckResult } from "../check.ts";
import type { Instruction } from "../instruction.ts";
import type { Instructions } from "../read_instructions.ts";

/** Finds instructions that nobody has approved yet. */
export function checkApproval({ vault, files }: Instructions): CheckResult {
  const message = vault.messages.rulebook.pendingReview;
  return { problems: files.filter(isPendingReview).map((file) => ({ severity: "minor", file: file.path, message })) };
}

function isPendingReview(file: Instruction): boolean {
  const statuses = readProperties(file.note.yaml).get("status") ?? [];
  return statuses.some((status) => status.toLowerCase() === "pending-review");
}
