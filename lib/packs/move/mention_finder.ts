// Finds the old paths that are no links. What they mean depends on the program that reads them, so they are only named.
import { ADAPTERS } from "../../agents/adapters.ts";
import { CONFIG_FILE } from "../../config/config_file.ts";
import { instructionFolders, isInstruction, ROOT_INSTRUCTIONS } from "../../instructions/instruction_files.ts";
import { mayNamePattern } from "../../links/link_index.ts";
import { joinClamped } from "../../links/link_resolver.ts";
import { parseCanvas } from "../../markdown/canvas.ts";
import { editLinks } from "../../markdown/edit_links.ts";
import { lineCounter } from "../../markdown/line_counter.ts";
import { parseNote } from "../../markdown/parse_note.ts";
import { isExternal, type Link } from "../../markdown/scan_links.ts";
import { splitNote } from "../../markdown/split_note.ts";
import { splitTarget } from "../../markdown/split_target.ts";
import { stripCode } from "../../markdown/strip_code.ts";
import { look, namesIn } from "../../system/look.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readNamedFile } from "../../vault/read_note.ts";
import {
  isAttachment,
  isBase,
  isCanvas,
  isNote,
  isVisible,
  isWritten,
  linkName,
  splitPath,
} from "../../vault/vault_path.ts";
import { walk } from "../../vault/walk.ts";
import type { LinkRule } from "./link_rule.ts";
import type { Mention } from "./move_plan.ts";
import { type OldPathPatterns, oldPathPatterns } from "./old_path_patterns.ts";
import type { PlacedFile, Relocation } from "./relocation.ts";

/** The languages of code blocks that Obsidian or a common plugin runs against the vault. */
const QUERY_FENCE = /^[`~]{3,}[ \t]*(?:base|query|dataview|dataviewjs|tasks)\b/i;
/** Obsidian leaves these alone: `[label]: path`, and the attributes of HTML. */
const REFERENCE_DEFINITION = /^[ \t>]*\[[^\]^\n][^\]\n]{0,200}\]:[ \t]*(?:<([^<>\n]+)>|(\S+))/gm;
const HTML_ATTRIBUTE = /\b(?:src|href)=(?:"([^"\n]+)"|'([^'\n]+)')/g;
/** Not for Obsidian, so that it may name a folder or a hidden file. */
const MARKDOWN_DESTINATION = /\]\((?:<([^<>\n]+)>|([^\s()]+))/g;

/** Collects the lines that name an old path. */
export class MentionFinder {
  private readonly found = new Map<string, Set<number>>();
  private readonly patterns: OldPathPatterns;
  private readonly mayNameOldPath: RegExp;

  constructor(private readonly vault: Vault, private readonly relocation: Relocation, private readonly rule: LinkRule) {
    this.patterns = oldPathPatterns(relocation.moves, new Set(relocation.files.map((file) => file.oldPath)));
    this.mayNameOldPath = mayNamePattern(relocation.moves.map(({ from }) => linkName(from)));
  }

  /** Searches a file whose links have been edited. */
  searchNoteOrCanvas(file: PlacedFile, text: string): void {
    const path = file.newPath;
    if (file.oldPath === path && !this.mayNameOldPath.test(text)) return;
    if (isCanvas(path)) {
      if (parseCanvas(text).errorLine !== undefined) this.searchLines(path, text, this.patterns.inProse);
      return;
    }

    // With the paths of its links taken out, what is left of an old path is no link.
    const note = parseNote(editLinks("note", text, () => ({ path: "-", shown: "" })));
    if (isInstruction(this.vault, path)) this.searchLines(path, note.text, this.patterns.inProse);
    else this.searchLines(path, note.text.slice(0, note.bodyStart), this.patterns.inProse);

    const lineAt = lineCounter(note.text);
    for (const { kind, start, end } of note.blocks) {
      const code = kind === "code" ? note.text.slice(start, end) : "";
      if (QUERY_FENCE.test(code)) this.searchLines(path, code, this.patterns.inCode, lineAt(start));
    }
    this.searchDestinations(file, splitNote(text).text);
  }

  /** Searches bases, settings and the instructions that Obsidian does not see. */
  searchOtherFiles(): void {
    const bases = this.relocation.files.filter((file) => isBase(file.newPath));
    for (const { presentPath, newPath } of bases) this.searchFile(presentPath, newPath, this.patterns.inCode);
    for (const path of settingsFiles(this.vault)) this.searchFile(path, path, this.patterns.inCode);
    for (const path of hiddenInstructions(this.vault)) this.searchFile(path, path, this.patterns.inProse);
  }

  /** By file and line. */
  mentions(): Mention[] {
    const files = [...this.found.keys()].sort();
    return files.flatMap((file) =>
      [...this.found.get(file) ?? []].sort((a, b) => a - b).map((line) => ({ file, line }))
    );
  }

  private searchDestinations(file: PlacedFile, source: string): void {
    const text = stripCode(source);
    for (const pattern of [REFERENCE_DEFINITION, HTML_ATTRIBUTE, MARKDOWN_DESTINATION]) {
      const lineAt = lineCounter(text);
      for (const match of text.matchAll(pattern)) {
        const link: Link = { target: match[1] ?? match[2], style: "markdown", line: 0, offset: 0, targetOffset: 0 };
        if (isExternal(link.target)) continue;
        const isLost = pattern === MARKDOWN_DESTINATION
          ? !isWritten(link.target) && !isAttachment(link.target) && this.losesItsPlace(link, file)
          : this.losesItsPlace(link, file) || this.rule.edit(link, file) !== undefined;
        if (isLost) this.add(file.newPath, lineAt(match.index));
      }
    }
  }

  /** Whether a path led to something from its note's folder, and no longer does. */
  private losesItsPlace(link: Link, file: PlacedFile): boolean {
    const { path } = splitTarget(link);
    const oldPlace = joinClamped(splitPath(file.oldPath).folder, path);
    const newPlace = this.relocation.newPathOf(oldPlace);
    if (path === "" || joinClamped(splitPath(file.newPath).folder, path) === newPlace) return false;
    // In a repair it is at its new place already.
    return [oldPlace, newPlace].some((place) =>
      look(() => Deno.lstatSync(`${this.vault.root}/${place}`)).kind === "found"
    );
  }

  /** A file that cannot be read may name anything, so it is named with its first line. */
  private searchFile(path: string, shownAs: string, pattern: RegExp): void {
    const text = readNamedFile(this.vault, path);
    if (text.kind === "found") this.searchLines(shownAs, text.value, pattern);
    if (text.kind === "unreadable") this.add(shownAs, 1);
  }

  private searchLines(file: string, text: string, pattern: RegExp, firstLine = 1): void {
    for (const [index, line] of text.normalize().split("\n").entries()) {
      if (pattern.test(line)) this.add(file, firstLine + index);
    }
  }

  private add(file: string, line: number): void {
    this.found.set(file, (this.found.get(file) ?? new Set<number>()).add(line));
  }
}

/** Obsidian's and its plugins' settings, ours, the agents', and git's. The workspace is only the list of open tabs. */
function settingsFiles({ root }: Vault): string[] {
  const namesAt = (folder: string) => namesIn(`${root}/${folder}`).map((name) => `${folder}/${name}`);
  return [
    ...namesAt(".obsidian").filter((path) => path.endsWith(".json") && !path.includes("/workspace")),
    ...namesAt(".obsidian/plugins").map((plugin) => `${plugin}/data.json`),
    ...Object.values(ADAPTERS).flatMap((adapter) => adapter.secretFiles),
    CONFIG_FILE,
    ".gitignore",
  ];
}

function hiddenInstructions(vault: Vault): string[] {
  const inFolders = instructionFolders(vault).filter((folder) => !isVisible(folder))
    .flatMap((folder) => walk(vault.root, folder).files);
  return [...ROOT_INSTRUCTIONS.filter((path) => !isVisible(path)), ...inFolders.filter(isNote)];
}
