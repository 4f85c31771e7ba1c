import {
  CODEX_INSTRUCTIONS,
  CODEX_SKILLS,
  isHiddenIn,
  isNestedSkill,
} from "../../../instructions/instruction_files.ts";
import { fieldOf, textOf } from "../../../markdown/client_frontmatter.ts";
import type { Messages } from "../../../messages/en.ts";
import { valueIfPresent } from "../../../system/look.ts";
import { dirname, within } from "../../../system/paths.ts";
import { pathToOpen } from "../../../vault/follow_links.ts";
import { readNamedFile } from "../../../vault/read_note.ts";
import type { CheckResult, Problem } from "../check.ts";
import type { Instruction } from "../instruction.ts";
import { hasText } from "../load_session.ts";
import type { Instructions } from "../read_instructions.ts";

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
  // Such a file has a warning.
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
