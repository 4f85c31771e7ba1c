import { checkLinks } from "../links/check_links.ts";
import { type DeadLink, linkIndex } from "../links/link_index.ts";
import { linkReport } from "../packs/linkcheck/link_report.ts";
import { withReasons } from "../system/look.ts";
import { print } from "../system/stdio.ts";
import { oneLine } from "../text/one_line.ts";
import { commandVault, type CommonOptions, type ExitCode } from "./command.ts";

const MAX_LINE_LENGTH = 2000;

/** Lists the vault's dead links. */
export async function linkcheck(options: CommonOptions & { all?: boolean; alle?: boolean }): Promise<ExitCode> {
  const vault = await commandVault(options);
  const index = linkIndex(vault);
  const notes = index.notes();
  const dead = checkLinks(index, notes);

  // Not by `show`: the JSON needs a hint for every link, which the folded text can spare.
  if (options.json) {
    const entries = dead.map((link) => jsonEntry(link, index.hint(link)));
    const unreadable = withReasons(index.unreadable, vault.messages);
    print(JSON.stringify({ notes: notes.length, dead: entries, unreadable }));
  } else {
    const lines = linkReport(vault, index, dead, { all: options.all || options.alle });
    print(lines.map((line) => oneLine(line, MAX_LINE_LENGTH)).join("\n"));
  }
  return dead.length + index.unreadable.length > 0 ? 1 : 0;
}

function jsonEntry({ file, line, target, kind }: DeadLink, hint: string | undefined): object {
  return { file, line, target, kind, hint };
}
