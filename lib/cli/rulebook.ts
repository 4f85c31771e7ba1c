import type { Finding } from "../instructions/rulebook_result.ts";
import { checkRulebook } from "../packs/rulebook/check_rulebook.ts";
import { rulebookReport } from "../packs/rulebook/rulebook_report.ts";
import { commandVault, type CommonOptions, type ExitCode, show } from "./command.ts";

/** Checks the rulebook. */
export async function rulebook(options: CommonOptions): Promise<ExitCode> {
  const vault = await commandVault(options);
  const result = checkRulebook(vault);
  const json = { ...result, findings: result.findings.map(documentedFields) };
  show(options, json, () => rulebookReport(result, vault.messages));
  return result.findings.length + result.warnings.length > 0 ? 1 : 0;
}

/** A finding's other fields are for the hooks, and are no part of the command's interface. */
function documentedFields({ severity, check, file, message }: Finding): Partial<Finding> {
  return { severity, check, file, message };
}
