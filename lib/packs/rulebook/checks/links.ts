import { endsInPointer, hasGenericName, hasPlaceholder, isReadOnDemand } from "../../../instructions/mod.ts";
import { asWritten, type DeadLink, type LinkIndex } from "../../../links/mod.ts";
import { type Link, splitTarget, webAnchorTest } from "../../../markdown/mod.ts";
import { dirname, isFolderAt, pathBelow, resolvePath, tryTo } from "../../../system/mod.ts";
import { findPath, isNote, isOutOfReach, isVisible, type Vault } from "../../../vault/mod.ts";
import type { CheckResult, Instruction, Instructions, Problem } from "../read_instructions.ts";

/** Finds dead links. The agent follows a link as a path, too, so what Obsidian cannot see may still be there for it. */
export function checkInstructionLinks(instructions: Instructions): CheckResult {
  const say = instructions.vault.messages.rulebook;
  const problems: Problem[] = [];
  const warnings: string[] = [];

  for (const dead of deadForObsidian(instructions)) {
    const works = tryTo(() => worksForAgent(instructions, dead));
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

/** The text on a link's line, on either side of its start. */
interface Surroundings {
  before: string;
  after: string;
}

/** What marks an example stands near it, and the bound keeps a long line from taking quadratic time. */
const REACH = 200;

/** A real destination has an extension, a folder or a fragment. */
const PART_OF_A_PATH = /[./#]/;

/** All that follows these in their sentence is an example. */
const FOR_EXAMPLE =
  /\b(?:e\. ?g\.|z\. ?b\.|for (?:example|instance)\b|beispielsweise\b|zum beispiel\b|(?:examples?|beispiele?)\**:)/i;
const END_OF_SENTENCE = /[.!?]\s/;
/** These mark only the links right after them. */
const ENDS_IN_LIKE = /\b(?:like|such as|wie|etwa):?$/i;
/** These stand before real links too, as in "use [[Meeting Template]]". */
const ENDS_IN_USE = /\b(?:use|using|write|as|with|verwende|nutze|benutze|schreibe|als|mit):?$/i;
const SPEAKS_OF_LINKS = /link|syntax|bracket|embed|klammer|einbett/i;
const EXAMPLE_HEADING = /\b(?:examples?|beispiele?)\b/i;

/** A whole wikilink, with the comma or conjunction that joins it to the next. */
const LISTED_LINK = /!?\[\[[^[\]]*\]\][,/\s]*(?:(?:or|and|oder|und)\s)?/g;
const OPENING_MARKS = /[\s!"'„“*_(]+$/;
const LIST_MARKER_ALONE = /^\s*(?:[-*+]|\d+[.)])$/;

/** Whether a dead link only shows a format, as in `[title](url)` or "connect notes with [[wikilinks]]". */
function isExampleLink(dead: DeadLink, file: Instruction, index: LinkIndex): boolean {
  if (hasPlaceholder(dead.target)) return true;
  // The file is there, and only its heading or block is not.
  if (dead.kind !== "file") return false;

  const around = surroundingsOf(dead, file);
  if (endsInPointer(around.before)) return false;
  if (hasGenericName(dead.target)) return true;

  const isMarked = isIntroducedAsExample(dead, around) || standsAmongExamples(dead, file) ||
    isPartOfPattern(dead, file, around);
  // A name that is close to an existing one is a typing error.
  return isMarked && index.hint(dead) === undefined;
}

function surroundingsOf({ offset }: DeadLink, { note }: Instruction): Surroundings {
  const linesBefore = note.text.slice(Math.max(offset - REACH, 0), offset).split("\n");
  const linesAfter = note.text.slice(offset, offset + REACH).split("\n");
  return { before: linesBefore[linesBefore.length - 1], after: linesAfter[0] };
}

/** The words before a link, or before the row of links that it is one of. */
function leadIn(before: string): string {
  return before.replace(LISTED_LINK, "").replace(OPENING_MARKS, "");
}

function isIntroducedAsExample({ target }: DeadLink, { before, after }: Surroundings): boolean {
  const sinceForExample = before.split(FOR_EXAMPLE).slice(1).at(-1);
  if (sinceForExample !== undefined && !END_OF_SENTENCE.test(sinceForExample)) return true;

  const words = leadIn(before);
  if (ENDS_IN_LIKE.test(words)) return true;
  return ENDS_IN_USE.test(words) && !PART_OF_A_PATH.test(target) && SPEAKS_OF_LINKS.test(before + after);
}

function standsAmongExamples({ offset }: DeadLink, { note }: Instruction): boolean {
  const heading = note.blocks.findLast((block) => block.kind === "heading" && block.start < offset);
  return heading !== undefined && EXAMPLE_HEADING.test(note.text.slice(heading.start, heading.end));
}

/** As `[title](url)` is. In a command or skill, a list of names is mostly the pattern for a note to be written. */
function isPartOfPattern({ target, style }: DeadLink, { role }: Instruction, { before }: Surroundings): boolean {
  if (PART_OF_A_PATH.test(target)) return false;
  if (style === "markdown") return true;
  return (isReadOnDemand(role) || role === "reference") && LIST_MARKER_ALONE.test(leadIn(before));
}

/**
 * Whether the agent, which reads a link as a path, finds what a link means that is dead in Obsidian. What lies outside
 * the vault is taken to be there. Throws if a folder on the way cannot be read.
 */
function worksForAgent(instructions: Instructions, dead: DeadLink): boolean {
  const { vault } = instructions;
  const { path, fragment } = splitTarget(dead);
  if (!dead.note && climbsOutOfVault(vault, path, dead.file)) return true;

  const file = dead.note ?? findFile(instructions, dead);
  if (file === undefined) return false;
  if (fragment.length === 0 || !isNote(file) || isOutOfReach(vault, file)) return true;
  return hasFragment(instructions.index, file, fragment, dead);
}

/** A path that starts with a slash starts at the vault's root. */
function climbsOutOfVault({ root }: Vault, path: string, from: string): boolean {
  const isFromRoot = path.startsWith("/") || !from.includes("/");
  return !isFromRoot && pathBelow(root, resolvePath(dirname(`${root}/${from}`), path)) === undefined;
}

function findFile(instructions: Instructions, dead: DeadLink): string | undefined {
  const { root } = instructions.vault;
  const { path } = splitTarget(dead);
  const onDisk = findFrom(root, dirname(`${root}/${dead.file}`), path) ?? findFrom(root, root, path);
  if (dead.style !== "wiki") return onDisk;

  // A wikilink never means a folder, and may give the name of an instruction that Obsidian does not see.
  if (onDisk !== undefined && !isFolderAt(root, onDisk)) return onDisk;
  const known = [...instructions.files, ...instructions.unreadable].map((file) => file.path);
  return known.find((other) => `/${other}`.endsWith(`/${path}.md`));
}

function findFrom(root: string, folder: string, path: string): string | undefined {
  const inVault = pathBelow(root, resolvePath(folder, path)) ?? path;
  return findPath(root, inVault) ?? findPath(root, `${inVault}.md`);
}

function hasFragment(index: LinkIndex, file: string, fragment: string[], dead: DeadLink): boolean {
  // Obsidian's own rule has not been tried yet on a note that Obsidian does not find.
  if (!dead.note) {
    const withinFile: Link = { ...dead, target: `#${fragment.join("#")}` };
    if (!index.check(withinFile, file)) return true;
  }

  const note = dead.style === "markdown" ? index.read(file) : undefined;
  return note !== undefined && webAnchorTest(note.anchors().headings)(fragment[0]);
}
