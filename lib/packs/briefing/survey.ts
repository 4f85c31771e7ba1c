import { reasonOf } from "../../messages/localized_error.ts";
import { localDate } from "../../system/local_date.ts";
import { withReasons } from "../../system/look.ts";
import { matchGlobs } from "../../system/match_globs.ts";
import { basename, cleanFolder, pathBelow, within } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { readNote, staysInside } from "../../vault/outgoing.ts";
import { isNote, isVisible } from "../../vault/vault_path.ts";
import { walk } from "../../vault/walk.ts";
import { dailyNote } from "./daily_note.ts";
import { type Handover, readHandover } from "./handover.ts";
import { briefingItems, DAILY_NOTE, type Item } from "./items.ts";
import { hasProperty, hasTag, type NoteFacts, noteFacts, type NoteTest } from "./note_facts.ts";

/** What one item found. */
export interface ItemResult {
  id: string;
  title: string;
  notes: string[];
  /** False if the vault has none of the item's folders. */
  applies: boolean;
  /** Where today's daily note belongs, if it is not there. */
  missing?: string;
  error?: string;
}

/** The state of the vault, item by item. */
export interface Survey {
  items: ItemResult[];
  handover?: Handover;
  unreadable: { path: string; reason: string }[];
}

interface Query {
  result: ItemResult;
  /** The item's folders that the walk of the vault leaves out. */
  hidden: string[];
  takes: (path: string) => boolean;
  tests: NoteTest[];
}

/** Answers all items in one pass, which reads each note once at most. An item that fails, fails alone. */
export async function survey(vault: Vault, now: Date): Promise<Survey> {
  const items: ItemResult[] = [];
  const queries: Query[] = [];
  for (const item of briefingItems(vault)) {
    const result: ItemResult = { id: item.id, title: item.title ?? item.id, notes: [], applies: true };
    items.push(result);
    try {
      if (item.id !== DAILY_NOTE || item.name) queries.push(prepare(vault, item, localDate(now), result));
      else {
        const note = await dailyNote(vault, now, cleanFolder(item.folder[0] ?? ""));
        if (!note) result.applies = false;
        else if (note.exists) result.notes.push(note.path);
        else result.missing = note.path;
      }
    } catch (error) {
      result.error = reasonOf(error);
    }
  }

  const listings = ["", ...new Set(queries.flatMap(({ hidden }) => hidden))].map((folder) => walk(vault.root, folder));
  const unreadable = listings.flatMap((listing) => listing.unreadable);
  for (const path of listings.length > 1 ? new Set(listings.flatMap(({ files }) => files)) : listings[0].files) {
    if (!isNote(path)) continue;
    const asking = queries.filter(({ takes }) => takes(path));
    let note: NoteFacts | undefined;
    if (asking.some(({ tests }) => tests.length > 0)) {
      const text = readNote(vault.root, path, unreadable);
      note = text === undefined ? undefined : noteFacts(text);
    }
    for (const { result, tests } of asking) {
      try {
        if (tests.every((test) => note && test(note))) result.notes.push(path);
      } catch (error) {
        result.error = `${path}: ${reasonOf(error)}`;
      }
    }
  }
  const wanted = !vault.config.briefing.off.includes("handover");
  return {
    items,
    handover: wanted ? readHandover(vault, listings[0].files, unreadable) : undefined,
    unreadable: withReasons(unreadable, vault.messages),
  };
}

function prepare({ root, config }: Vault, item: Item, date: string, result: ItemResult): Query {
  const dated = (text: unknown) => String(text).replaceAll("{date}", date);
  const folders = item.folder.flatMap((folder) => findPath(root, cleanFolder(dated(folder))) ?? [])
    .filter((folder) => staysInside(root, folder));
  result.applies = item.folder.length === 0 || folders.length > 0;
  // An item that names an excluded folder means it.
  const excluded = within(
    config.briefing.exclude.map(cleanFolder)
      .filter((excluded) => !folders.some((folder) => pathBelow(excluded, folder) !== undefined)),
  );
  const inFolder = item.folder.length === 0 ? isVisible : within(folders);
  const named = item.name && matchGlobs([dated(item.name), `${dated(item.name)}.md`]);
  const tags = (names: string[]) => names.map((tag) => hasTag(dated(tag)));
  const properties = (values: Item["property"]) =>
    Object.entries(values).map(([name, value]) => hasProperty(name, dated(value)));
  const not = (test: NoteTest): NoteTest => (note) => !test(note);
  return {
    result,
    hidden: folders.filter((folder) => !isVisible(folder)),
    takes: (path) => result.applies && inFolder(path) && !excluded(path) && (!named || named(basename(path))),
    tests: [
      ...properties(item.property),
      ...tags(item.tag),
      ...[...properties(item.without_property), ...tags(item.without_tag)].map(not),
    ],
  };
}
