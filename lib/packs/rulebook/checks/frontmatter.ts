import { isAutoLoaded, isReadOnDemand } from "../../../instructions/instruction_files.ts";
import { textOf } from "../../../markdown/client_frontmatter.ts";
import type { Messages } from "../../../messages/en.ts";
import { basename } from "../../../system/paths.ts";
import type { CheckResult, Problem } from "../check.ts";
import type { Instruction } from "../instruction.ts";
import type { Instructions } from "../read_instructions.ts";

type Words = Messages["rulebook"]["frontmatter"];

/** Something that keeps the client from loading a file's fields. */
interface Fault {
  name: string;
  description: string;
}

/** A fence and a first field, so the writer meant frontmatter and not a horizontal rule. */
const MEANT_AS_FRONTMATTER = /^\s*---[ \t]*\n[\w-]+:/;
const REQUIRED_OF_AGENT = ["name", "description"];

/** Finds frontmatter that the client cannot load, or that lacks what it needs. What the client forgives, this does. */
export function checkFrontmatter({ vault, files }: Instructions): CheckResult {
  const say = vault.messages.rulebook.frontmatter;
  return { problems: files.filter(clientReadsFields).flatMap((file) => problemOf(file, say) ?? []) };
}

function clientReadsFields({ role, path }: Instruction): boolean {
  return isReadOnDemand(role) || isAutoLoaded(path);
}

function problemOf(file: Instruction, say: Words): Problem | undefined {
  const { role, path, fields } = file;
  const fault = syntaxFault(file, say) ?? missingAgentFields(file, say);
  if (fault) {
    const withConsequence = role === "agent" ? say.dropsAgent : say.ignoresFields;
    return { severity: "major", file: path, fault: fault.name, message: withConsequence(fault.description) };
  }

  if (role === "skill" && !textOf(fields, "description")) {
    return { severity: "minor", file: path, fault: "lacks description", message: say.skillLacksDescription };
  }
  return undefined;
}

function syntaxFault({ note, fields }: Instruction, say: Words): Fault | undefined {
  // The YAML starts in the line after the fence.
  if (fields.error !== undefined) return { name: "broken", description: say.broken(fields.line + 1, fields.error) };

  if (note.yaml !== undefined || !MEANT_AS_FRONTMATTER.test(note.text)) return undefined;
  if (note.text.startsWith("---")) return { name: "unclosed", description: say.unclosed };
  return { name: "late", description: say.late };
}

function missingAgentFields({ role, path, note, fields }: Instruction, say: Words): Fault | undefined {
  const isPlainReadme = note.yaml === undefined && basename(path).toLowerCase() === "readme.md";
  if (role !== "agent" || isPlainReadme) return undefined;

  const missing = REQUIRED_OF_AGENT.filter((name) => !textOf(fields, name));
  return missing.length > 0 ? { name: `lacks ${missing.join(" ")}`, description: say.lacks(missing) } : undefined;
}
