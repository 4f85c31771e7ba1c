// The checker that the rulebook hook starts. Grant: read the vault.
import { checkRulebook, rulebookReport } from "../lib/packs/rulebook/check_rulebook.ts";
import { reasonOf } from "../lib/system/files.ts";
import { argument, print } from "../lib/system/stdio.ts";
import { openVault } from "../lib/vault/open_vault.ts";

try {
  // A bad config does not stop it, unlike the command: the hook has already told the user.
  const vault = await openVault(argument("vault") ?? ".");
  const result = checkRulebook(vault);
  print(rulebookReport(result, vault));
  Deno.exit(result.findings.length + result.warnings.length > 0 ? 1 : 0);
} catch (error) {
  print(reasonOf(error), Deno.stderr);
  Deno.exit(2);
}
