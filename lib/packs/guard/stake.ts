import { type LinkIndex, linkIndex } from "../../links/link_index.ts";
import { splitTarget } from "../../markdown/split_target.ts";
import { type Contents, contentsAt } from "../../shell/files_at.ts";
import { spell } from "../../shell/words.ts";
import { isFolderAt, type Unreadable } from "../../system/look.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { holdsLinks, isNote, isVisible } from "../../vault/vault_path.ts";
import type { Stake } from "./concern.ts";

const ROOT_AS_SHOWN = "./";

/** What deleting these vault paths or patterns would cost. What cannot be counted is named, and fails nothing. */
export function stakeOf(vault: Vault, patterns: string[], { atMost }: { atMost: boolean }): Stake {
  const contents = patterns.map((pattern) => contentsOrFailure(vault, pattern));
  const files = new Set(contents.flatMap(({ files }) => files));
  const notes = [...files].filter(isNote).length;
  const linking = countLinking(vault, files);

  const unreadable = [...contents, linking].flatMap(({ unreadable }) => unreadable);
  return {
    notes,
    otherFiles: files.size - notes,
    places: patterns.map((pattern) => showPlace(vault, pattern)),
    atMost,
    linkedFrom: linking.count,
    unreadable: [...new Map(unreadable.map((entry) => [entry.path, entry])).values()],
  };
}

function contentsOrFailure(vault: Vault, pattern: string): Contents {
  try {
    return contentsAt(vault, pattern);
  } catch (error) {
    return { files: [], unreadable: [{ path: spell(pattern) || ROOT_AS_SHOWN, error }] };
  }
}

function showPlace(vault: Vault, pattern: string): string {
  if (pattern === "") return ROOT_AS_SHOWN;
  return isFolderAt(vault.root, pattern) ? `${spell(pattern)}/` : spell(pattern);
}

/** The number of other notes that link to one of `files`, and what could not be searched for such links. */
function countLinking(vault: Vault, files: Set<string>): { count: number; unreadable: Unreadable[] } {
  // No link leads to what Obsidian does not see.
  if (![...files].some(isVisible)) return { count: 0, unreadable: [] };
  try {
    const index = linkIndex(vault);
    const others = index.files.filter((path) => holdsLinks(path) && !files.has(path));
    const count = others.filter((path) => linksToAny(index, path, files)).length;
    return { count, unreadable: index.unreadable };
  } catch (error) {
    return { count: 0, unreadable: [{ path: ROOT_AS_SHOWN, error }] };
  }
}

function linksToAny(index: LinkIndex, path: string, files: Set<string>): boolean {
  const links = index.read(path)?.links() ?? [];
  return links.some((link) => {
    const target = index.resolve(splitTarget(link).path, path);
    return target !== undefined && files.has(target);
  });
}
