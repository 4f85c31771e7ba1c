import { checkRulebook, rulebookReport } from "../packs/rulebook/check_rulebook.ts";
import { commandVault, type CommonOptions, type ExitCode, show } from "./command.ts";

/** Checks the instruction layer. */
export async function rulebook(options: CommonOptions): Promise<ExitCode> {
  const vault = await commandVault(options);
  const result = checkRulebook(vault);
  show(options, result, () => rulebookReport(result, vault));
  return result.findings.length + result.warnings.length > 0 ? 1 : 0;
}
