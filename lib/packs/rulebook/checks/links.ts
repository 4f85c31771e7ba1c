// The check of links in instructions. A link that is dead in Obsidian is reported, unless it is only an example or the
// agent can still follow it as a path, for instance into the hidden `.claude` folder.
import { endsInPointer, hasGenericName, hasPlaceholder, isReadOnDemand } from "../../../instructions/mod.ts";
import { asWritten, type DeadLink, type LinkIndex } from "../../../links/mod.ts";
import { type Link, splitTarget, webAnchorTest } from "../../../markdown/mod.ts";
import { dirname, isFolderAt, pathBelow, resolvePath, tryTo } from "../../../system/mod.ts";
import { findPath, isNote, isOutOfReach, isVisible, type Vault } from "../../../vault/mod.ts";
import type { CheckResult, Instruction, Instructions, Problem } from "../read_instructions.ts";

/** Finds dead links. A link whose target may be in an unreadable folder gets a warning instead. */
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

/** An unreadable folder that may hold the link's target. Obsidian looks for a name without a path in every folder. */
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

/**
 * How many characters around a link are searched for signs of an example. The limit avoids quadratic time on a long
 * line.
 */
const CONTEXT_CHARACTERS = 200;

/** A real target usually has an extension, a folder or a fragment. */
const PART_OF_A_PATH = /[./#]/;

/** After "e.g." and the like, every link up to the end of the sentence is an example. */
const FOR_EXAMPLE =
  /\b(?:e\. ?g\.|z\. ?b\.|for (?:example|instance)\b|beispielsweise\b|zum beispiel\b|(?:examples?|beispiele?)\**:)/i;
const END_OF_SENTENCE = /[.!?]\s/;
/** After "such as" and the like, only the links that follow directly are examples. */
const ENDS_IN_LIKE = /\b(?:like|such as|wie|etwa):?$/i;
/** These words also come before real links, as in "use [[Meeting Template]]". They count only in a line about links. */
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
  // If the file exists and only its heading or block is missing, the link is real.
  if (dead.kind !== "file") return false;

  const around = surroundingsOf(dead, file);
  if (endsInPointer(around.before)) return false;
  if (hasGenericName(dead.target)) return true;

  const isMarked = isIntroducedAsExample(dead, around) || isUnderExampleHeading(dead, file) ||
    isPartOfTemplate(dead, file, around);
  // If a file has a similar name, the link is a typo and not an example.
  return isMarked && index.hint(dead) === undefined;
}

function surroundingsOf({ offset }: DeadLink, { note }: Instruction): Surroundings {
  const linesBefore = note.text.slice(Math.max(offset - CONTEXT_CHARACTERS, 0), offset).split("\n");
  const linesAfter = note.text.slice(offset, offset + CONTEXT_CHARACTERS).split("\n");
  return { before: linesBefore[linesBefore.length - 1], after: linesAfter[0] };
}

/** The words that introduce a link, skipping any links listed before it: "such as" in "such as [[A]], [[B]]". */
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

function isUnderExampleHeading({ offset }: DeadLink, { note }: Instruction): boolean {
  const heading = note.blocks.findLast((block) => block.kind === "heading" && block.start < offset);
  return heading !== undefined && EXAMPLE_HEADING.test(note.text.slice(heading.start, heading.end));
}

/**
 * Whether a link is a blank to fill in, like `[title](url)`. In a command or skill, a list of bare names is usually the
 * template for a note to be written.
 */
function isPartOfTemplate({ target, style }: DeadLink, { role }: Instruction, { before }: Surroundings): boolean {
  if (PART_OF_A_PATH.test(target)) return false;
  if (style === "markdown") return true;
  return (isReadOnDemand(role) || role === "reference") && LIST_MARKER_ALONE.test(leadIn(before));
}

/**
 * Whether a link that is dead in Obsidian still works for the agent, which reads it as a path. A target outside the
 * vault is assumed to exist. Throws if a folder on the way cannot be read.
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

/**
 * Whether a relative path leads out of the vault. A path with a leading slash starts at the vault's root, and does not.
 */
function climbsOutOfVault({ root }: Vault, path: string, from: string): boolean {
  const isFromRoot = path.startsWith("/") || !from.includes("/");
  return !isFromRoot && pathBelow(root, resolvePath(dirname(`${root}/${from}`), path)) === undefined;
}

function findFile(instructions: Instructions, dead: DeadLink): string | undefined {
  const { root } = instructions.vault;
  const { path } = splitTarget(dead);
  const onDisk = findFrom(root, dirname(`${root}/${dead.file}`), path) ?? findFrom(root, root, path);
  if (dead.style !== "wiki") return onDisk;

  // A wikilink never means a folder. It may name an instruction in a hidden folder, which Obsidian does not see.
  if (onDisk !== undefined && !isFolderAt(root, onDisk)) return onDisk;
  const known = [...instructions.files, ...instructions.unreadable].map((file) => file.path);
  return known.find((other) => `/${other}`.endsWith(`/${path}.md`));
}

function findFrom(root: string, folder: string, path: string): string | undefined {
  const inVault = pathBelow(root, resolvePath(folder, path)) ?? path;
  return findPath(root, inVault) ?? findPath(root, `${inVault}.md`);
}

function hasFragment(index: LinkIndex, file: string, fragment: string[], dead: DeadLink): boolean {
  // If Obsidian did not find the note, the fragment has not been checked yet. Try Obsidian's rule first.
  if (!dead.note) {
    const withinFile: Link = { ...dead, target: `#${fragment.join("#")}` };
    if (!index.check(withinFile, file)) return true;
  }

  const note = dead.style === "markdown" ? index.read(file) : undefined;
  return note !== undefined && webAnchorTest(note.anchors().headings)(fragment[0]);
}
