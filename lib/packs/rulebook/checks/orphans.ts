import { isAutoLoaded, ROOT_INSTRUCTIONS } from "../../../instructions/instruction_files.ts";
import type { LinkIndex } from "../../../links/link_index.ts";
import { readLinks } from "../../../markdown/links.ts";
import { type Note, parseNote } from "../../../markdown/parse_note.ts";
import { splitTarget } from "../../../markdown/split_target.ts";
import { basename, pathKey, within } from "../../../system/paths.ts";
import { readListedNote } from "../../../vault/read_note.ts";
import { isNote } from "../../../vault/vault_path.ts";
import type { CheckResult } from "../check.ts";
import { hasName } from "../has_name.ts";
import type { Instruction } from "../instruction.ts";
import type { Instructions } from "../read_instructions.ts";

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

/** A root instruction is where rules are loaded, so one outside the vault leaves the same doubt as an unreadable one. */
function unreadInstructions({ unreadable, outside }: Instructions): string[] {
  return [...unreadable.map(({ path }) => path), ...outside.filter(within(ROOT_INSTRUCTIONS))];
}

function dropLinked(unreached: Set<string>, from: string, note: Note, index: LinkIndex): void {
  for (const link of readLinks(note)) {
    const to = index.resolve(splitTarget(link).path, from);
    if (to && to !== from) unreached.delete(to);
  }
}

/** An instruction that names a file, in a code span for one, sends the agent there. */
function dropNamed(unreached: Set<string>, file: Instruction): void {
  const text = pathKey(file.note.text);
  for (const rule of unreached) {
    if (rule !== file.path && hasName(text, pathKey(basename(rule)))) unreached.delete(rule);
  }
}

/** Reads the vault's notes until every rule is reached. Returns those that could not be read. */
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
