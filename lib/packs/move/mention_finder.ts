// Finds the old paths that are no links. What they mean depends on the program that reads them, so they are only named.
import { ADAPTERS } from "../../agents/adapters.ts";
import { CONFIG_FILE } from "../../config/config_file.ts";
import { instructionFolders, isInstruction, ROOT_INSTRUCTIONS } from "../../instructions/instruction_files.ts";
import { joinClamped } from "../../links/link_resolver.ts";
import { once } from "../../links/memoize.ts";
import { parseCanvas } from "../../markdown/canvas.ts";
import { editLinks } from "../../markdown/edit_links.ts";
import { lineCounter } from "../../markdown/line_counter.ts";
import { readLinks } from "../../markdown/links.ts";
import { otherDestinations } from "../../markdown/other_destinations.ts";
import { type Note, parseNote } from "../../markdown/parse_note.ts";
import type { Link } from "../../markdown/scan_links.ts";
import { splitTarget } from "../../markdown/split_target.ts";
import { look, namesIn } from "../../system/look.ts";
import { pathKey } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readNamedFile } from "../../vault/read_note.ts";
import { isBase, isCanvas, isNote, isVisible, linkName, splitPath } from "../../vault/vault_path.ts";
import { walk } from "../../vault/walk.ts";
import type { Mention } from "./move_plan.ts";
import type { OldPathPatterns } from "./old_path_patterns.ts";
import type { PlacedFile, Relocation } from "./relocation.ts";
import type { Respeller } from "./respeller.ts";

/** The languages of code blocks that Obsidian or a common plugin runs against the vault. */
const QUERY_FENCE = /^[`~]{3,}[ \t]*(?:base|query|dataview|dataviewjs|tasks)\b/i;
/** Dataview runs `= …` and `$= …`. */
const INLINE_QUERY = /`\$?=[^`\n]+`/g;

/** Collects the lines that name an old path. */
export class MentionFinder {
  private readonly found = new Map<string, Set<number>>();
  private readonly listedNames = once(() =>
    new Set(this.relocation.files.map((file) => pathKey(linkName(file.newPath))))
  );

  constructor(
    private readonly vault: Vault,
    private readonly relocation: Relocation,
    private readonly patterns: OldPathPatterns,
  ) {}

  /** Searches a file whose links have been edited. */
  searchNoteOrCanvas(file: PlacedFile, text: string, respeller: Respeller): void {
    const path = file.newPath;
    if (file.oldPath === path && !this.patterns.mayOccur.test(text)) return;
    if (isCanvas(path)) {
      if (parseCanvas(text).errorLine !== undefined) this.searchLines(path, text, this.patterns.inProse);
      return;
    }

    // With the paths of its links taken out, what is left of an old path is no link.
    const note = parseNote(editLinks("note", text, () => ({ path: "-", shown: "" })));
    if (isInstruction(this.vault, path)) this.searchLines(path, note.text, this.patterns.inProse);
    else this.searchLines(path, note.text.slice(0, note.bodyStart), this.patterns.inProse);

    this.searchQueries(path, note);
    this.searchDestinations(file, parseNote(text), respeller);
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

  private searchQueries(path: string, note: Note): void {
    const blocks = note.blocks.filter(({ kind }) => kind === "code")
      .map(({ start, end }) => ({ start, code: note.text.slice(start, end) }))
      .filter(({ code }) => QUERY_FENCE.test(code));
    const inline = [...note.text.matchAll(INLINE_QUERY)].map((match) => ({ start: match.index, code: match[0] }));
    for (const queries of [blocks, inline]) {
      const lineAt = lineCounter(note.text);
      for (const { start, code } of queries) this.searchLines(path, code, this.patterns.inCode, lineAt(start));
    }
  }

  private searchDestinations(file: PlacedFile, note: Note, respeller: Respeller): void {
    for (const link of otherDestinations(note.text)) {
      // If the respeller finds no spelling for it, it is lost all the more.
      const edit = look(() => respeller.edit(link, file));
      const wouldChange = edit.kind !== "found" || edit.value !== undefined;
      if (wouldChange || this.losesItsPlace(link, file)) this.add(file.newPath, link.line);
    }
    // A Markdown link may be meant for another program, and name a folder or a hidden file.
    for (const link of readLinks(note)) {
      const { path } = splitTarget(link);
      const isForOthers = link.style === "markdown" && !this.listedNames().has(pathKey(linkName(path)));
      if (isForOthers && this.losesItsPlace(link, file)) this.add(file.newPath, link.line);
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
