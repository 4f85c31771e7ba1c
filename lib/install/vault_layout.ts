import * as v from "valibot";
import { look, namesIn } from "../system/look.ts";
import { cleanFolder, pathKey } from "../system/paths.ts";
import { findPath, isFolder } from "../vault/find_path.ts";
import { readSettings } from "../vault/obsidian_settings.ts";
import { isVisible, type VaultRoots } from "../vault/vault_path.ts";

/** What install finds of a vault's own order, for its first config. */
export interface VaultLayout {
  /** Unless the only one is the usual `Inbox`. */
  inboxes: string[];
  templates: string[];
  /** One of those folders has a German name. */
  looksGerman: boolean;
}

/** People put numbers, signs and emoji around a folder's name, to have it sort first. */
const DECORATION = /^[^\p{L}]+|[^\p{L}]+$/gu;
const INBOX_NAMES = ["inbox", "in-box", "eingang", "posteingang", "eingangskorb"];
const TEMPLATE_NAMES = ["templates", "template", "vorlagen"];
const GERMAN_NAMES = ["eingang", "posteingang", "eingangskorb", "vorlagen"];

/** The settings of Obsidian's Templates, and of Templater. */
const TEMPLATE_SETTINGS = [".obsidian/templates.json", ".obsidian/plugins/templater-obsidian/data.json"];
const templateSchema = v.object({ folder: v.nullish(v.string(), ""), templates_folder: v.nullish(v.string(), "") });

/** Looks at the folders in a vault's root, and at its settings. What cannot be read is not found. */
export function findLayout(vault: VaultRoots): VaultLayout {
  const inboxes = foldersNamed(vault.root, INBOX_NAMES);
  const configured = TEMPLATE_SETTINGS.flatMap((path) => templateFolderIn(vault, path) ?? []);
  return {
    looksGerman: foldersNamed(vault.root, GERMAN_NAMES).length > 0,
    inboxes: inboxes.every((folder) => pathKey(folder) === "inbox") ? [] : inboxes,
    templates: [...new Set([...configured, ...foldersNamed(vault.root, TEMPLATE_NAMES)])],
  };
}

function foldersNamed(root: string, names: string[]): string[] {
  const fitting = namesIn(root).filter((name) => names.includes(name.replace(DECORATION, "").toLowerCase()));
  return fitting.filter((name) => isVisible(name) && ifReadable(() => isFolder(root, name))).sort();
}

/** The folder that a file of settings names, as it is spelled on disk. */
function templateFolderIn(vault: VaultRoots, settingsPath: string): string | undefined {
  const settings = readSettings(vault, settingsPath, templateSchema);
  if (settings.kind !== "found") return undefined;

  const folder = cleanFolder(settings.value.folder || settings.value.templates_folder);
  if (folder === "" || !isVisible(folder)) return undefined;
  return ifReadable(() => findPath(vault.root, folder));
}

/** The layout is only a help, and must not keep install from its work. */
function ifReadable<T>(read: () => T): T | undefined {
  const result = look(read);
  return result.kind === "found" ? result.value : undefined;
}
