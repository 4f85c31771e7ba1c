import type { Command, FileEffect } from "../../../shell/command.ts";
import { fits, inFolder, isLiteral, literalPath } from "../../../shell/words.ts";
import { pathKey } from "../../../system/paths.ts";
import { foldersAbove } from "../../../vault/vault_path.ts";
import type { GuardContext } from "../guard_context.ts";
import { locate } from "../locate.ts";

const TEST_COMMANDS = ["[", "test", "test-path", "cmp", "diff"];

/** Paths and patterns, as places give them. */
class PathSet {
  private readonly paths = new Set<string>();
  private readonly patterns = new Set<string>();

  add(path: string): void {
    if (isLiteral(path)) this.paths.add(pathKey(literalPath(path)));
    else this.patterns.add(pathKey(path));
  }

  has(path: string): boolean {
    const key = pathKey(path);
    return this.paths.has(key) || [...this.patterns].some((pattern) => pattern === key || fits(pattern, key));
  }
}

/** What the earlier commands of a line have done, as far as it tells a slip from a planned rewrite. */
export class LineSoFar {
  /** The folders that it has made. */
  readonly folders = new PathSet();
  /** The files that it has put its own output into. */
  readonly written = new PathSet();
  /** The files whose text it has taken in. */
  readonly read = new PathSet();
  /** What it has copied, moved or deleted. */
  private readonly handled = new PathSet();
  /** What it has asked about, as in `[ -e a.md ] || cp new.md a.md`. */
  private readonly tested = new PathSet();

  constructor(private readonly context: GuardContext) {}

  /** Whether the line has copied, moved or deleted a file, or a folder above it. */
  hasRemovedOrSaved(path: string): boolean {
    return [path, ...foldersAbove(path)].some((place) => this.handled.has(place));
  }

  /** Whether it has done that, or has checked what is there. */
  hasSavedOrTested(path: string): boolean {
    return this.tested.has(path) || this.hasRemovedOrSaved(path);
  }

  /** Enters what a command looks at. */
  addCommand(command: Command): void {
    for (const path of command.reads) this.read.add(this.pathOf(path));
    if (!TEST_COMMANDS.includes(command.name)) return;
    for (const arg of command.args) this.tested.add(this.pathOf(inFolder(command.cwd, arg)));
  }

  /** Enters one of a command's effects. */
  addEffect({ name }: Command, { action, path, transfer }: FileEffect): void {
    const place = this.pathOf(path);
    if (action === "mkdir") this.addFolder(place);
    if (action === "replace" || name === ">" || name === "add-content") this.written.add(place);
    if (action === "delete" || action === "trash") this.handled.add(place);
    for (const source of transfer?.sources ?? []) this.handled.add(this.pathOf(source));
  }

  /** Enters a folder, and those above it. */
  addFolder(path: string): void {
    for (const folder of [...foldersAbove(path), path]) this.folders.add(folder);
  }

  private pathOf(operand: string): string {
    return locate(operand, this.context).path;
  }
}
