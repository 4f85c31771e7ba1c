import {
  isAgentsFile,
  isKnownToClaude,
  isReadOnDemand,
  roleOf,
  ROOT_INSTRUCTIONS,
} from "../../../instructions/instruction_files.ts";
import { dirname, relative, within } from "../../../system/paths.ts";
import type { CheckResult } from "../check.ts";
import type { Instruction } from "../instruction.ts";
import { hasText } from "../load_session.ts";
import type { Instructions } from "../read_instructions.ts";

/** Finds an AGENTS.md whose text never reaches Claude Code. That is minor: people keep the file for other agents. */
export function checkAgentsMd(instructions: Instructions): CheckResult {
  const { vault, files, imports, outside, unreadable } = instructions;
  if (!instructions.agents.includes("claude")) return { problems: [] };
  const roots = files.filter((file) => file.role === "root" && isKnownToClaude(file.path) && hasText(file));
  const agents = roots.find((file) => isAgentsFile(file.path));
  const claudeFiles = roots.filter((file) => file !== agents);
  if (!agents || claudeFiles.length === 0) return { problems: [] };

  // A faulty import of it is a finding of its own, and a file that was not read has a warning.
  const isImported = imports.some(({ from, path }) => path === agents.path && !isReadOnDemand(roleOf(vault, from)));
  const mayBeImported = [...outside, ...unreadable.map(({ path }) => path)].some(within(ROOT_INSTRUCTIONS));
  const isSignpost = agents.note.text.includes("CLAUDE.md");
  if (isImported || mayBeImported || isSignpost || isCopied(agents, claudeFiles)) return { problems: [] };

  const importer = claudeFiles[0].path;
  const message = vault.messages.rulebook.agentsFileIgnored(
    importer,
    relative(dirname(`/${importer}`), `/${agents.path}`),
  );
  return { problems: [{ severity: "minor", file: agents.path, message }] };
}

/** A symbolic link reads as a copy, too. Headings are left out, since a copy's title often names its own file. */
function isCopied(original: Instruction, others: Instruction[]): boolean {
  const known = new Set(others.flatMap(linesOf));
  return linesOf(original).every((line) => known.has(line));
}

function linesOf({ note }: Instruction): string[] {
  return note.text.split("\n").map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("#"));
}
