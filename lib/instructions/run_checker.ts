import type { Messages } from "../messages/en.ts";
import { reasonOf } from "../messages/localized_error.ts";
import { nativePath } from "../system/native_path.ts";
import { pathKey, within } from "../system/paths.ts";
import { WINDOWS } from "../system/platform.ts";
import { type Outcome, runProgram } from "../system/run_program.ts";
import type { Vault } from "../vault/open_vault.ts";
import { CHECKER_LAUNCHER } from "../vault/own_paths.ts";
import { mainCheckout } from "../vault/worktree.ts";
import type { CheckerFinding, CheckerVerdict } from "./checker_verdict.ts";
import { readCheckerText } from "./read_checker_text.ts";
import { findingLine, type RulebookResult } from "./rulebook_result.ts";

/** With this variable set, the launcher of the built-in checker has it print JSON. A user's own checker ignores it. */
export const ASK_FOR_JSON = "VAULT_HOOKS_JSON";

/** Runs the vault's launcher of the checker, or the program that a hook was given in its place. It never throws. */
export async function runChecker(vault: Vault, program: string | undefined): Promise<CheckerVerdict> {
  const { root, config, messages } = vault;
  const checker = nativePath(program ?? `${mainCheckout(vault).root}/${CHECKER_LAUNCHER}${WINDOWS ? ".cmd" : ""}`);
  // cmd.exe would expand a % in the root's path.
  const rootArgument = checker.endsWith(".cmd") && root.includes("%") ? "." : nativePath(root);
  const options = { cwd: root, timeoutMs: config.rulebook.timeout_seconds * 1000, env: { [ASK_FOR_JSON]: "1" } };

  let outcome: Outcome;
  try {
    outcome = await runProgram(checker, ["--vault", rootArgument], options);
  } catch (error) {
    return { code: -1, findings: [], warnings: [], failure: messages.checker.cannotStart(reasonOf(error, messages)) };
  }
  const result = builtInResult(outcome);
  return result ? verdictOf(result, outcome.code, messages) : readCheckerText(outcome, vault);
}

function builtInResult(outcome: Outcome): RulebookResult | undefined {
  if (outcome.code !== 0 && outcome.code !== 1) return undefined;
  try {
    const result = JSON.parse(outcome.stdout);
    return Array.isArray(result.findings) && Array.isArray(result.warnings) ? result : undefined;
  } catch {
    return undefined;
  }
}

function verdictOf(result: RulebookResult, code: number, messages: Messages): CheckerVerdict {
  const findings = result.findings.map((finding): CheckerFinding => ({
    line: findingLine(finding, messages),
    isMajor: finding.severity === "major",
    identity: finding.identity,
    mentions: (name) => pathKey(finding.subject ?? "").includes(pathKey(name)),
    isAbout: (path) => within([path])(finding.file),
  }));
  return { code, findings, warnings: result.warnings.map(messages.checker.warning) };
}
