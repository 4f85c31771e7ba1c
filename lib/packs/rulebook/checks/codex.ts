// Checks for a vault that serves Codex too: what Codex does not load, and an AGENTS.md that Claude Code never sees.
import {
  CODEX_INSTRUCTIONS,
  CODEX_SKILLS,
  isAgentsFile,
  isHiddenIn,
  isKnownToClaude,
  isNestedSkill,
  isReadOnDemand,
  roleOf,
  ROOT_INSTRUCTIONS,
} from "../../../instructions/mod.ts";
import { fieldOf, textOf } from "../../../markdown/mod.ts";
import type { Messages } from "../../../messages/mod.ts";
import { dirname, relative, valueIfPresent, within } from "../../../system/mod.ts";
import { pathToOpen, readNamedFile } from "../../../vault/mod.ts";
import { type CheckResult, hasText, type Instruction, type Instructions, type Problem } from "../read_instructions.ts";

type SkillFault = keyof Messages["rulebook"]["codex"]["skillFaults"];

const MAX_INSTRUCTION_BYTES = 32 * 1024;
const MAX_NAME_LENGTH = 64;
const MAX_SKILL_DEPTH = 6;

/** Finds instructions and skills that Codex does not load. */
export function checkCodex(instructions: Instructions): CheckResult {
  return {
    problems: [...rootProblems(instructions), ...CODEX_SKILLS.flatMap((folder) => skillProblems(instructions, folder))],
  };
}

function rootProblems({ vault, files, imports, outside, unreadable }: Instructions): Problem[] {
  const say = vault.messages.rulebook.codex;
  // If AGENTS.md or its override is unreadable or outside the vault, a warning already says so.
  if ([...outside, ...unreadable.map(({ path }) => path)].some(within(CODEX_INSTRUCTIONS))) return [];
  const candidates = CODEX_INSTRUCTIONS.map((file) => ({
    file,
    text: valueIfPresent(readNamedFile(vault, file)) ?? "",
  }));
  const loaded = candidates.find(({ text }) => text.trim() !== "");
  if (!loaded) {
    const forClaude = files.find((file) => file.role === "root" && hasText(file));
    return forClaude ? [{ severity: "minor", file: forClaude.path, fault: "unread", message: say.onlyAgentsFile }] : [];
  }

  const { file, text } = loaded;
  const problems = imports.filter(({ from, exists }) => from === file && exists).map(({ line, written }): Problem => (
    { severity: "minor", file, fault: "import", subject: written, message: say.noImports(line, written) }
  ));
  const bytes = new TextEncoder().encode(text).length;
  if (bytes > MAX_INSTRUCTION_BYTES) {
    problems.push({ severity: "major", file, fault: "cut", message: say.cutOff(bytes, MAX_INSTRUCTION_BYTES) });
  }
  return problems;
}

function skillProblems(instructions: Instructions, folder: string): Problem[] {
  const say = instructions.vault.messages.rulebook.codex;
  const files = instructions.files.filter(({ path }) => within([folder])(path) && !isHiddenIn(folder, path));
  const skills = new Set(files.filter(({ path }) => isNestedSkill(folder, path)));
  const belongsToSkill = within([...skills].map(({ path }) => dirname(path)));

  function faultOf(file: Instruction): SkillFault | undefined {
    if (skills.has(file)) return faultOfSkill(instructions, folder, file);
    const looksLikeSkill = ["name", "description"].every((key) => textOf(file.fields, key));
    return looksLikeSkill && !belongsToSkill(file.path) ? "misnamed" : undefined;
  }
  return files.flatMap((file): Problem[] => {
    const fault = faultOf(file);
    return fault
      ? [{ severity: "major", file: file.path, fault, message: say.skillNotLoaded(say.skillFaults[fault]) }]
      : [];
  });
}

function faultOfSkill(
  { vault }: Instructions,
  folder: string,
  { path, note, fields }: Instruction,
): SkillFault | undefined {
  const depth = path.split("/").length - folder.split("/").length - 1;
  if (depth > MAX_SKILL_DEPTH) return "tooDeep";
  if (note.yaml === undefined) return "noFrontmatter";
  if (Deno.readTextFileSync(pathToOpen(vault, path)).startsWith("\uFEFF")) return "byteOrderMark";
  if (fields.error !== undefined) return "brokenYaml";
  if (typeof fieldOf(fields, "description") === "object" || !textOf(fields, "description")) return "noDescription";
  return textOf(fields, "name").length > MAX_NAME_LENGTH ? "longName" : undefined;
}

/** Finds an AGENTS.md whose text never reaches Claude Code. That is minor: people keep the file for other agents. */
export function checkAgentsMd(instructions: Instructions): CheckResult {
  const { vault, files, imports, outside, unreadable } = instructions;
  if (!instructions.agents.includes("claude")) return { problems: [] };
  const roots = files.filter((file) => file.role === "root" && isKnownToClaude(file.path) && hasText(file));
  const agents = roots.find((file) => isAgentsFile(file.path));
  const claudeFiles = roots.filter((file) => file !== agents);
  if (!agents || claudeFiles.length === 0) return { problems: [] };

  // A faulty import counts too, since the imports check reports it. So does an unread root file, which gets a warning.
  const isImported = imports.some(({ from, path }) => path === agents.path && !isReadOnDemand(roleOf(vault, from)));
  const mayBeImported = [...outside, ...unreadable.map(({ path }) => path)].some(within(ROOT_INSTRUCTIONS));
  const pointsToClaudeMd = agents.note.text.includes("CLAUDE.md");
  if (isImported || mayBeImported || pointsToClaudeMd || isCopied(agents, claudeFiles)) return { problems: [] };

  const importer = claudeFiles[0].path;
  const message = vault.messages.rulebook.agentsFileIgnored(
    importer,
    relative(dirname(`/${importer}`), `/${agents.path}`),
  );
  return { problems: [{ severity: "minor", file: agents.path, message }] };
}

/**
 * Whether `others` have every line of `original`, which is also true of a symbolic link. Headings are ignored, since a
 * copy's title often names its own file.
 */
function isCopied(original: Instruction, others: Instruction[]): boolean {
  const known = new Set(others.flatMap(linesOf));
  return linesOf(original).every((line) => known.has(line));
}

function linesOf({ note }: Instruction): string[] {
  return note.text.split("\n").map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("#"));
}
