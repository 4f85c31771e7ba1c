// The checks of instruction files as a whole: approval, frontmatter, file names, orphans, duplicate names and size.
import {
  AGENTS_FOLDER,
  AUTO_LOADED_RULES,
  COMMANDS,
  isAbsent,
  isAutoLoaded,
  isLoadable,
  isReadOnDemand,
  ROOT_INSTRUCTIONS,
  skillNameOf,
} from "../../../instructions/mod.ts";
import type { LinkIndex } from "../../../links/mod.ts";
import { type Note, parseNote, readLinks, readProperties, splitTarget, textOf } from "../../../markdown/mod.ts";
import type { Messages } from "../../../messages/mod.ts";
import { basename, pathKey, within } from "../../../system/mod.ts";
import { isNote, readListedNote } from "../../../vault/mod.ts";
import { type CheckResult, hasName, type Instruction, type Instructions, type Problem } from "../read_instructions.ts";

/** Finds instructions that nobody has approved yet. */
export function checkApproval({ vault, files }: Instructions): CheckResult {
  const message = vault.messages.rulebook.pendingReview;
  return { problems: files.filter(isPendingReview).map((file) => ({ severity: "minor", file: file.path, message })) };
}

function isPendingReview(file: Instruction): boolean {
  const statuses = readProperties(file.note.yaml).get("status") ?? [];
  return statuses.some((status) => status.toLowerCase() === "pending-review");
}

type FrontmatterMessages = Messages["rulebook"]["frontmatter"];

/** Something that keeps the client from loading a file's fields. */
interface FrontmatterFault {
  name: string;
  description: string;
}

/** A `---` with a field after it, which shows that the writer meant frontmatter and not a horizontal rule. */
const MEANT_AS_FRONTMATTER = /^\s*---[ \t]*\n[\w-]+:/;
const REQUIRED_OF_AGENT = ["name", "description"];

/**
 * Finds frontmatter that the client cannot load, or that lacks a needed field. Flaws that the client tolerates pass.
 */
export function checkFrontmatter({ vault, files }: Instructions): CheckResult {
  const say = vault.messages.rulebook.frontmatter;
  return { problems: files.filter(clientReadsFields).flatMap((file) => frontmatterProblem(file, say) ?? []) };
}

function clientReadsFields({ role, path }: Instruction): boolean {
  return isReadOnDemand(role) || isAutoLoaded(path);
}

function frontmatterProblem(file: Instruction, say: FrontmatterMessages): Problem | undefined {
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

function syntaxFault({ note, fields }: Instruction, say: FrontmatterMessages): FrontmatterFault | undefined {
  // The YAML starts in line 2, after the `---`.
  if (fields.error !== undefined) return { name: "broken", description: say.broken(fields.line + 1, fields.error) };

  if (note.yaml !== undefined || !MEANT_AS_FRONTMATTER.test(note.text)) return undefined;
  if (note.text.startsWith("---")) return { name: "unclosed", description: say.unclosed };
  return { name: "late", description: say.late };
}

function missingAgentFields(
  { role, path, note, fields }: Instruction,
  say: FrontmatterMessages,
): FrontmatterFault | undefined {
  const isPlainReadme = note.yaml === undefined && basename(path).toLowerCase() === "readme.md";
  if (role !== "agent" || isPlainReadme) return undefined;

  const missing = REQUIRED_OF_AGENT.filter((name) => !textOf(fields, name));
  return missing.length > 0 ? { name: `lacks ${missing.join(" ")}`, description: say.lacks(missing) } : undefined;
}

/** The folders from which the client loads every `.md` file, at any depth. */
const LISTED_FOLDERS = [AUTO_LOADED_RULES, AGENTS_FOLDER, COMMANDS];
/** Any extension of a Markdown file, including Cursor's `.mdc` and the `.md.txt` that some editors make. */
const MARKDOWN_EXTENSION = /\.(?:md|mdc|mdx|markdown|md\.txt)$/i;
const CURSOR_RULE = /\.mdc$/i;

/** Finds root instructions, rules, agents and commands that the client skips for their letter case or extension. */
export function checkFileNames({ vault, files, otherFiles, imports }: Instructions): CheckResult {
  const imported = new Set(imports.filter(isLoadable).map((found) => found.path));
  const paths = new Set([...files.map((file) => file.path), ...otherFiles]);
  const say = vault.messages.rulebook;

  const problems: Problem[] = [];
  for (const path of paths) {
    const wanted = imported.has(path) ? undefined : nameToLoad(vault.root, path);
    if (!wanted) continue;

    if (!paths.has(wanted)) {
      problems.push({ severity: "major", file: path, message: say.misnamed(wanted) });
    } else if (!CURSOR_RULE.test(path)) {
      // The right name is taken, so do not advise a rename. A `.mdc` beside the rule is Cursor's copy, and is there on
      // purpose.
      problems.push({ severity: "minor", file: path, message: say.misnamedNamesake(wanted) });
    }
  }
  return { problems };
}

/** The path that a skipped file needs for the client to load it. Undefined if the present path is fine. */
function nameToLoad(root: string, path: string): string | undefined {
  const rootFile = ROOT_INSTRUCTIONS.find((name) => pathKey(name) === pathKey(path));
  if (rootFile) return isAbsent(root, rootFile) ? rootFile : undefined;

  const folder = LISTED_FOLDERS.find((listed) => within([listed])(path));
  if (!folder || !MARKDOWN_EXTENSION.test(path)) return undefined;
  const wanted = folder + path.slice(folder.length).replace(MARKDOWN_EXTENSION, ".md");
  // The folder's letter case matters only if the file system says so. The extension must be exactly `.md` everywhere.
  return path.endsWith(".md") && !isAbsent(root, wanted) ? undefined : wanted;
}

/** Finds rulebook files that the agent cannot come across: nothing loads them, links to them or names them. */
export function checkOrphans(instructions: Instructions): CheckResult {
  const { vault, files, imports, index } = instructions;
  const rules = files.filter((file) => file.role === "rule" && !isAutoLoaded(file.path));
  const unreached = new Set(rules.map((rule) => rule.path));

  for (const { path } of imports) unreached.delete(path);
  for (const file of files) {
    dropLinked(unreached, file.path, file.note, index);
    dropNamed(unreached, file);
  }
  const unreadNotes = dropLinkedFromVault(unreached, instructions);

  const say = vault.messages.rulebook;
  const unread = [...unreadInstructions(instructions), ...index.unreadableFolders, ...unreadNotes].at(0);
  if (unread !== undefined) {
    return { problems: [], warnings: [...unreached].map((file) => say.orphanNotChecked(file, unread)) };
  }
  return { problems: [...unreached].map((file) => ({ severity: "minor", file, message: say.orphan })) };
}

/**
 * The instructions that were not read, and so may mention a rule: unreadable ones, and root files outside the vault.
 */
function unreadInstructions({ unreadable, outside }: Instructions): string[] {
  return [...unreadable.map(({ path }) => path), ...outside.filter(within(ROOT_INSTRUCTIONS))];
}

function dropLinked(unreached: Set<string>, from: string, note: Note, index: LinkIndex): void {
  for (const link of readLinks(note)) {
    const to = index.resolve(splitTarget(link).path, from);
    if (to && to !== from) unreached.delete(to);
  }
}

/** A rule counts as reached if an instruction mentions its file name, for example in a code span. */
function dropNamed(unreached: Set<string>, file: Instruction): void {
  const text = pathKey(file.note.text);
  for (const rule of unreached) {
    if (rule !== file.path && hasName(text, pathKey(basename(rule)))) unreached.delete(rule);
  }
}

/** Reads the vault's notes until every rule is reached. Returns the notes that could not be read. */
function dropLinkedFromVault(unreached: Set<string>, { vault, index }: Instructions): string[] {
  const unread: string[] = [];
  for (const path of index.files.filter(isNote)) {
    if (unreached.size === 0) break;
    const text = readListedNote(vault, path);
    if (text.kind === "found") dropLinked(unreached, path, parseNote(text.value), index);
    if (text.kind === "unreadable") unread.push(path);
  }
  return unread;
}

/** Finds two agents, or two skills, with one name. The finding is in the later of the two files. */
export function checkDuplicates({ vault, files }: Instructions): CheckResult {
  const firstFiles = { agent: new Map<string, string>(), skill: new Map<string, string>() };
  const problems: Problem[] = [];
  for (const { role, path, fields } of files) {
    if (role !== "agent" && role !== "skill") continue;
    const name = textOf(fields, "name") || skillNameOf(path);
    if (!name) continue;

    const first = firstFiles[role].get(name);
    if (first === undefined) {
      firstFiles[role].set(name, path);
      continue;
    }
    // The client calls a skill by its folder's name, so both skills load. Of two agents, only one loads.
    const severity = role === "skill" ? "minor" : "major";
    problems.push({ severity, file: path, subject: name, message: vault.messages.rulebook.duplicateName(name, first) });
  }
  return { problems };
}

/** Finds root instructions that are over the size budget. They take up context on every turn. */
export function checkSize({ vault, files }: Instructions): CheckResult {
  const budget = vault.config.rulebook.max_root_characters;
  const problems: Problem[] = [];
  for (const { role, path, note } of files) {
    if (role !== "root" || note.text.length <= budget) continue;
    const message = vault.messages.rulebook.overBudget(note.text.length, budget);
    problems.push({ severity: "minor", file: path, message });
  }
  return { problems };
}
