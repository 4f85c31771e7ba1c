import type { DeadLink } from "../../links/link_check.ts";
import type { LinkIndex } from "../../links/link_index.ts";
import type { Link } from "../../markdown/scan_links.ts";
import { splitTarget } from "../../markdown/split_target.ts";
import { webAnchorTest } from "../../markdown/web_anchors.ts";
import { isFolderAt } from "../../system/look.ts";
import { dirname, pathBelow, resolvePath } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import { isOutOfReach } from "../../vault/follow_links.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { isNote } from "../../vault/vault_path.ts";
import type { Instructions } from "./read_instructions.ts";

/**
 * Whether the agent, which reads a link as a path, finds what a link means that is dead in Obsidian. What lies outside
 * the vault is taken to be there. Throws if a folder on the way cannot be read.
 */
export function worksForAgent(instructions: Instructions, dead: DeadLink): boolean {
  const { vault } = instructions;
  const { path, fragment } = splitTarget(dead);
  if (!dead.note && climbsOutOfVault(vault, path, dead.file)) return true;

  const file = dead.note ?? findFile(instructions, dead);
  if (file === undefined) return false;
  if (fragment.length === 0 || !isNote(file) || isOutOfReach(vault, file)) return true;
  return hasFragment(instructions.index, file, fragment, dead);
}

/** A path that starts with a slash starts at the vault's root. */
function climbsOutOfVault({ root }: Vault, path: string, from: string): boolean {
  const isFromRoot = path.startsWith("/") || !from.includes("/");
  return !isFromRoot && pathBelow(root, resolvePath(dirname(`${root}/${from}`), path)) === undefined;
}

function findFile(instructions: Instructions, dead: DeadLink): string | undefined {
  const { root } = instructions.vault;
  const { path } = splitTarget(dead);
  const onDisk = findFrom(root, dirname(`${root}/${dead.file}`), path) ?? findFrom(root, root, path);
  if (dead.style !== "wiki") return onDisk;

  // A wikilink never means a folder, and may give the name of an instruction that Obsidian does not see.
  if (onDisk !== undefined && !isFolderAt(root, onDisk)) return onDisk;
  const known = [...instructions.files, ...instructions.unreadable].map((file) => file.path);
  return known.find((other) => `/${other}`.endsWith(`/${path}.md`));
}

function findFrom(root: string, folder: string, path: string): string | undefined {
  const inVault = pathBelow(root, resolvePath(folder, path)) ?? path;
  return findPath(root, inVault) ?? findPath(root, `${inVault}.md`);
}

function hasFragment(index: LinkIndex, file: string, fragment: string[], dead: DeadLink): boolean {
  // Obsidian's own rule has not been tried yet on a note that Obsidian does not find.
  if (!dead.note) {
    const withinFile: Link = { ...dead, target: `#${fragment.join("#")}` };
    if (!index.check(withinFile, file)) return true;
  }

  const note = dead.style === "markdown" ? index.read(file) : undefined;
  return note !== undefined && webAnchorTest(note.anchors().headings)(fragment[0]);
}
