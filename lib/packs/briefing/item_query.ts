import type { OpenTask } from "../../markdown/tasks.ts";
import { DAY_MS, localDate } from "../../system/local_date.ts";
import { look, type Unreadable } from "../../system/look.ts";
import { matchGlobs } from "../../system/match_globs.ts";
import { basename, cleanFolder, overlap, pathBelow, within } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { realVaultPath } from "../../vault/real_vault_path.ts";
import { isVisible } from "../../vault/vault_path.ts";
import type { Item } from "./items.ts";
import { hasProperty, hasTag, isDueBy, type NoteFacts, type NoteTest, tasksOf } from "./note_facts.ts";

/** An item's conditions, ready to be put to each note. */
export interface ItemQuery {
  /** Those of the item's folders that the vault has, behind any links. */
  folders: string[];
  /** Those that could not be looked up. */
  unreadable: Unreadable[];
  /** Whether a note's path meets the conditions. */
  takesPath: (path: string) => boolean;
  /** Whether a folder is, holds or lies in one that the item names. */
  touchesFolder: (folder: string) => boolean;
  /** The conditions that need a note's text. */
  tests: NoteTest[];
  /** The tasks to list of a note that meets the conditions, if the item lists tasks. */
  tasksIn?: (note: NoteFacts) => OpenTask[];
}

/** Makes the query of an item for the day of `now`. */
export function itemQuery(vault: Vault, template: Item, now: Date): ItemQuery {
  const date = localDate(now);
  const item = withDate(template, date);
  const { folders, unreadable } = findFolders(vault, item.folder);
  const isInFolder = item.folder.length === 0 ? isVisible : within(folders);
  const isExcluded = within(excludedFolders(vault, folders));
  const fitsName = item.name ? matchGlobs([item.name, `${item.name}.md`]) : undefined;

  function takesPath(path: string): boolean {
    if (!isInFolder(path) || isExcluded(path)) return false;
    return (fitsName === undefined || fitsName(basename(path))) && isRecent(path);
  }
  function isRecent(path: string): boolean {
    if (item.changed_within_days === undefined) return true;
    // One that cannot be looked at is listed rather than left out.
    const info = look(() => Deno.statSync(`${vault.root}/${path}`));
    const changedAt = info.kind === "found" ? info.value.mtime?.getTime() : undefined;
    return changedAt === undefined || now.getTime() - changedAt <= item.changed_within_days * DAY_MS;
  }
  function touchesFolder(other: string): boolean {
    return !isExcluded(other) && folders.some((folder) => overlap(folder, other));
  }
  const tasksIn = item.tasks && ((note: NoteFacts) => tasksOf(note, item.tasks === "due" ? date : undefined));
  return { folders, unreadable, takesPath, touchesFolder, tests: noteTests(item, date), tasksIn };
}

function withDate(item: Item, date: string): Item {
  const dated = (text: unknown) => String(text).replaceAll("{date}", date);
  const datedValues = (values: Item["property"]) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, dated(value)]));
  return {
    ...item,
    folder: item.folder.map(dated),
    name: item.name && dated(item.name),
    tag: item.tag.map(dated),
    without_tag: item.without_tag.map(dated),
    property: datedValues(item.property),
    without_property: datedValues(item.without_property),
  };
}

function findFolders(vault: Vault, named: string[]): Pick<ItemQuery, "folders" | "unreadable"> {
  const folders: string[] = [];
  const unreadable: Unreadable[] = [];
  for (const path of named.map(cleanFolder)) {
    const folder = look(() => realVaultPath(vault, findPath(vault.root, path) ?? path));
    if (folder.kind === "found") folders.push(folder.value);
    if (folder.kind === "unreadable") unreadable.push({ path, error: folder.error });
  }
  return { folders, unreadable };
}

/** An item that names an excluded folder, or one inside it, means it. */
function excludedFolders(vault: Vault, itemFolders: string[]): string[] {
  const excluded = vault.config.briefing.exclude.map(cleanFolder);
  return excluded.filter((outer) => !itemFolders.some((folder) => isAtOrBelow(outer, folder)));
}

function isAtOrBelow(folder: string, path: string): boolean {
  return pathBelow(folder, path) !== undefined;
}

function noteTests(item: Item, date: string): NoteTest[] {
  const wanted = [...propertyTests(item.property), ...item.tag.map(hasTag)];
  if (item.due.length > 0) wanted.push(isDueBy(item.due, date));
  const unwanted = [...propertyTests(item.without_property), ...item.without_tag.map(hasTag)];
  return [...wanted, ...unwanted.map(negated)];
}

function propertyTests(values: Item["property"]): NoteTest[] {
  return Object.entries(values).map(([name, value]) => hasProperty(name, String(value)));
}

function negated(test: NoteTest): NoteTest {
  return (note) => !test(note);
}
