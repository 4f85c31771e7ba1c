import { checkLinks } from "../links/check_links.ts";
import { linkIndex } from "../links/link_index.ts";
import { linkReport } from "../packs/linkcheck/link_report.ts";
import { withReasons } from "../system/look.ts";
import { print } from "../system/stdio.ts";
import { oneLine } from "../text/one_line.ts";
import { commandVault, type CommonOptions, type ExitCode } from "./command.ts";

/** Lists the vault's dead links. */
export async function linkcheck(options: CommonOptions & { all?: boolean; alle?: boolean }): Promise<ExitCode> {
  const vault = await commandVault(options);
  const index = linkIndex(vault);
  const notes = index.notes();
  const dead = checkLinks(index, notes);
  if (options.json) {
    const entries = dead.map((link) => {
      const { file, line, target, kind } = link;
      return { file, line, target, kind, hint: index.hint(link) };
    });
    print(
      JSON.stringify({ notes: notes.length, dead: entries, unreadable: withReasons(index.unreadable, vault.messages) }),
    );
  } else {
    const lines = linkReport(vault, index, dead, { all: options.all || options.alle });
    print(lines.map((line) => oneLine(line, 2000)).join("\n"));
  }
  return dead.length + index.unreadable.length > 0 ? 1 : 0;
}
