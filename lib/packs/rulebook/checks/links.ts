import { asWritten } from "../../../links/describe_dead_link.ts";
import type { DeadLink } from "../../../links/link_check.ts";
import { splitTarget } from "../../../markdown/split_target.ts";
import { look } from "../../../system/look.ts";
import { isNote, isVisible } from "../../../vault/vault_path.ts";
import type { CheckResult, Problem } from "../check.ts";
import { isExampleLink } from "../is_example_link.ts";
import type { Instructions } from "../read_instructions.ts";
import { worksForAgent } from "../works_for_agent.ts";

/** Finds dead links. The agent follows a link as a path, too, so what Obsidian cannot see may still be there for it. */
export function checkInstructionLinks(instructions: Instructions): CheckResult {
  const say = instructions.vault.messages.rulebook;
  const problems: Problem[] = [];
  const warnings: string[] = [];

  for (const dead of deadForObsidian(instructions)) {
    const works = look(() => worksForAgent(instructions, dead));
    if (works.kind === "found" && works.value) continue;

    const unread = works.kind === "unreadable" ? splitTarget(dead).path : folderThatMayHold(instructions, dead);
    if (unread) warnings.push(say.linkNotChecked(dead.file, dead.line, asWritten(dead), unread));
    else problems.push(problemOf(instructions, dead));
  }
  return { problems, warnings };
}

function deadForObsidian({ files, index }: Instructions): DeadLink[] {
  const found: DeadLink[] = [];
  for (const file of files) {
    for (const link of index.linksOf(file.note)) {
      const dead = index.check(link, file.path);
      if (dead && !isExampleLink(dead, file, index)) found.push(dead);
    }
  }
  return found;
}

/** Obsidian finds a name in any folder, so one that could not be listed may have the file. */
function folderThatMayHold({ index, unreadable }: Instructions, dead: DeadLink): string | undefined {
  if (dead.kind !== "file" || splitTarget(dead).path.includes("/")) return undefined;
  const instructionFolders = unreadable.map(({ path }) => path).filter((path) => isVisible(path) && !isNote(path));
  return index.unreadableFolders.at(0) ?? instructionFolders.at(0);
}

function problemOf({ vault, index }: Instructions, dead: DeadLink): Problem {
  const say = vault.messages.rulebook;
  const { file, line, target, kind } = dead;
  const hint = index.hint(dead);
  const message = hint ? say.deadLinkWithHint(line, asWritten(dead), hint) : say.deadLink(line, asWritten(dead));
  return { severity: kind === "file" ? "major" : "minor", file, fault: kind, subject: target, message };
}
