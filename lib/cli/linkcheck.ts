import { checkLinks } from "../links/check_links.ts";
import type { DeadLink } from "../links/link_check.ts";
import { linkIndex } from "../links/link_index.ts";
import { linkReport } from "../packs/linkcheck/link_report.ts";
import { withReasons } from "../system/look.ts";
import { print } from "../system/stdio.ts";
import { isNote } from "../vault/vault_path.ts";
import { commandVault, type CommonOptions, type ExitCode, printLines } from "./command.ts";

/** Lists the vault's dead links. */
export async function linkcheck(options: CommonOptions & { all?: boolean; alle?: boolean }): Promise<ExitCode> {
  const vault = await commandVault(options);
  const index = linkIndex(vault);
  const dead = checkLinks(index);

  // Not by `show`: the JSON needs a hint for every link, which the folded text can spare.
  if (options.json) {
    const entries = dead.map((link) => jsonEntry(link, index.hint(link)));
    const unreadable = withReasons(index.unreadable, vault.messages);
    print(JSON.stringify({ notes: index.sources().filter(isNote).length, dead: entries, unreadable }));
  } else {
    printLines(linkReport(vault, index, dead, { all: options.all || options.alle }));
  }
  return dead.length + index.unreadable.length > 0 ? 1 : 0;
}

function jsonEntry({ file, line, target, kind }: DeadLink, hint: string | undefined): object {
  return { file, line, target, kind, hint };
}
