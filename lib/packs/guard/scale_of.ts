import type { FileEffect } from "../../shell/command.ts";
import { isLiteral, isPattern, lastName, literalPath, namesInPath, withoutFilter } from "../../shell/words.ts";
import { look, namesIn } from "../../system/look.ts";
import { basename, dirname } from "../../system/paths.ts";
import { findPath } from "../../vault/find_path.ts";
import type { VaultRoots } from "../../vault/vault_path.ts";
import { isBuildOutput, isOutputName } from "./is_build_output.ts";
import type { Place } from "./locate.ts";

/** How much goes with one operand. Single files are asked about only if a line has many of them. */
type Scale = "bulk" | "single" | "none";

/** What editors and tools leave behind, and make again. */
const LITTER = /(?:\.(?:tmp|temp|bak|orig|rej|swp|pyc|o|tsbuildinfo|log)|~|^\.DS_Store|^Thumbs\.db|^desktop\.ini)$/i;
/** macOS keeps a file's attributes in such a twin where the disk cannot. */
const APPLE_DOUBLE = "._";
const REBUILT_FOLDER = /^(?:node_modules|__pycache__|\.(?:pytest|mypy|ruff)_cache|\.venv)$/i;
/** They make a folder a repository or a vault, even when they are empty. */
const MARKER_FOLDERS = [".git", ".obsidian"];

/** Where the disk cannot be asked, only these are taken for files: `vault.bak` and `2024.06` are folders. */
const FILE_EXTENSIONS = [
  "md canvas base txt json yaml yml csv html htm css js ts py sh ps1 log lock tmp",
  "pdf png jpg jpeg gif svg webp mp3 mp4 zip tar tgz gz docx xlsx",
].flatMap((line) => line.split(" "));
const FILE_NAME = new RegExp(`.\\.(?:${FILE_EXTENSIONS.join("|")})$`, "i");

/** How much an effect takes away at a place. `madeFolders` are those that the line has made before, as absolute paths. */
export function scaleOf(effect: FileEffect, place: Place, vault: VaultRoots, madeFolders: string[]): Scale {
  const { recursive } = effect;
  const { zone, path } = place;
  if (zone === "scratch" || namesInPath(path).some((name) => REBUILT_FOLDER.test(name))) return "none";

  const canLook = zone === "vault" && isLiteral(path);
  const found = canLook ? whatIsAt(vault.root, literalPath(path)) : undefined;
  if (found === "unreadable") return "bulk";
  // A link in place of the folder may lead to anything.
  if (zone === "vault" && found !== "linkToFolder" && found !== "file" && isBuildOutput(vault, path)) return "none";
  if (found === "folder") return recursive ? "bulk" : "none";
  if (found === "emptyFolder") return "none";
  // `rm -r Link` takes only the link. With a slash the path names the folder behind it, and that is emptied.
  if (found === "linkToFolder") return recursive && effect.path.endsWith("/") ? "bulk" : "none";

  const name = lastName(path);
  const mayBeFolder = recursive === true;
  if (isLitter(withoutFilter(name)) && (zone === "vault" || !mayBeFolder)) return "none";
  if (isPattern(path)) return "bulk";
  if (!mayBeFolder || found === "file" || FILE_NAME.test(name)) return "single";

  // A folder that is not there yet may be filled by the line itself.
  const isOwnOutput = isOutputName(name) || madeFolders.includes(place.absolute);
  return found === "absent" && isOwnOutput ? "none" : "bulk";
}

/** Whether a file's name is one of those that editors, tools and systems leave behind. */
export function isLitter(name: string): boolean {
  return LITTER.test(name) || name.startsWith(APPLE_DOUBLE);
}

type Found = "absent" | "file" | "folder" | "emptyFolder" | "linkToFolder" | "unreadable";

function whatIsAt(root: string, path: string): Found {
  const result = look(() => inspect(root, path));
  return result.kind === "found" ? result.value : result.kind;
}

function inspect(root: string, path: string): Found {
  const spelled = findPath(root, path);
  if (spelled === undefined) return "absent";

  const absolute = `${root}/${spelled}`;
  const info = look(() => Deno.statSync(absolute));
  if (info.kind === "unreadable") return isListedAsFile(absolute) ? "file" : "unreadable";
  // A name that is listed and leads nowhere is a dangling link.
  if (info.kind === "absent" || !info.value.isDirectory) return "file";

  if (Deno.lstatSync(absolute).isSymlink) return "linkToFolder";
  return namesIn(absolute).length > 0 || MARKER_FOLDERS.includes(spelled) ? "folder" : "emptyFolder";
}

/** The sandbox keeps a hook from the agents' settings, but their folder still tells that they are files. */
function isListedAsFile(absolute: string): boolean {
  const name = basename(absolute);
  return Array.from(Deno.readDirSync(dirname(absolute))).some((entry) => entry.name === name && entry.isFile);
}
