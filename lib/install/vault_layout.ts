import * as v from "valibot";
import { namesIn } from "../system/look.ts";
import { cleanFolder, pathKey } from "../system/paths.ts";
import { findPath, isFolder } from "../vault/find_path.ts";
import { readSettings } from "../vault/obsidian_settings.ts";
import { isVisible, type VaultRoots } from "../vault/vault_path.ts";

/** What install finds of a vault's own order, for its first config. */
export interface VaultLayout {
  /** Unless the only one is the usual `Inbox`. */
  inboxes: string[];
  templates: string[];
}

/** People put numbers, signs and emoji around a folder's name, to have it sort first. */
const DECORATION = /^[^\p{L}]+|[^\p{L}]+$/gu;
const INBOX_NAMES = ["inbox", "in-box", "eingang", "posteingang", "eingangskorb"];
const TEMPLATE_NAMES = ["templates", "template", "vorlagen"];

/** The settings of Obsidian's Templates, and of Templater. */
const TEMPLATE_SETTINGS = [".obsidian/templates.json", ".obsidian/plugins/templater-obsidian/data.json"];
const templateSchema = v.object({ folder: v.nullish(v.string(), ""), templates_folder: v.nullish(v.string(), "") });

/** Looks at the folders in a vault's root, and at its settings. What cannot be read is not found. */
export function findLayout(vault: VaultRoots): VaultLayout {
  const folders = namesIn(vault.root).filter((name) => isVisible(name) && isFolder(vault.root, name)).sort();
  const named = (names: string[]) =>
    folders.filter((folder) => names.includes(folder.replace(DECORATION, "").toLowerCase()));

  const configured = TEMPLATE_SETTINGS.flatMap((path) => {
    const settings = readSettings(vault, path, templateSchema);
    const folder = settings.kind === "found"
      ? cleanFolder(settings.value.folder || settings.value.templates_folder)
      : "";
    return isVisible(folder) ? findPath(vault.root, folder) || [] : [];
  });
  const inboxes = named(INBOX_NAMES);
  return {
    inboxes: inboxes.every((folder) => pathKey(folder) === "inbox") ? [] : inboxes,
    templates: [...new Set([...configured, ...named(TEMPLATE_NAMES)])],
  };
}
