import { checkVault } from "../checks/check_vault.ts";
import { describeFinding } from "../checks/files/check_table.ts";
import { withReasons } from "../system/look.ts";
import { asLines, commandVault, type CommonOptions, type ExitCode, show } from "./command.ts";

/** Lists what Obsidian or a sync would trip over. */
export async function check(options: CommonOptions): Promise<ExitCode> {
  const vault = await commandVault(options);
  const { findings, checkedFiles, unreadable } = checkVault(vault);
  const unchecked = withReasons(unreadable, vault.messages);

  const entries = findings.map(({ check, file, line, message }) => ({ check, file, line, message }));
  show(options, { findings: entries, unreadable: unchecked }, () =>
    asLines([
      ...findings.map(describeFinding),
      ...unchecked.map(({ path, reason }) => vault.messages.links.notChecked(path, reason)),
      vault.messages.check.totals(findings.length, checkedFiles),
    ]));
  return findings.length + unchecked.length > 0 ? 1 : 0;
}
