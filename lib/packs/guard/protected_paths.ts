import { ADAPTERS } from "../../agents/mod.ts";
import { CACHE_NAME, CONFIG_FILE } from "../../config/mod.ts";
import { COMMAND_IN_HOME } from "../../messages/mod.ts";
import { CHECKER, SCRIPT_NAMES } from "../../protocol/mod.ts";
import { literalStart } from "../../shell/mod.ts";
import { dirname, resolvePath, tryTo } from "../../system/mod.ts";
import {
  COMPILED_FOLDER,
  foldersAbove,
  HOOKS_FOLDER,
  LICENCES,
  readNamedFile,
  type Vault,
  vaultPath,
  type VaultRoots,
} from "../../vault/mod.ts";
import type { GuardContext } from "./concern.ts";

/** A file, or a folder with all below it, and the concern that a change there raises. */
interface ProtectedPath {
  /** Absolute. */
  path: string;
  kind: "changesHooks" | "changesGitPrograms";
}

/** What install writes into the hooks' folder. A test holds this to a real install. The rest there is the owner's. */
const IN_HOOKS_FOLDER = [
  ...[...SCRIPT_NAMES, CHECKER.name].map((name) => `${name}.mjs`),
  "parts",
  LICENCES,
  CACHE_NAME,
  "rulebook-checker",
  "rulebook-checker.cmd",
  "permissions.json",
  "config.schema.json",
  ".gitattributes",
  ".gitignore",
  "install.json",
];

const REGISTRATIONS = Object.values(ADAPTERS).map((adapter) => adapter.registeredIn);
const IN_VAULT = [CONFIG_FILE, COMPILED_FOLDER, ...REGISTRATIONS.flatMap(({ vault }) => vault)];
const IN_HOME = [
  ...REGISTRATIONS.flatMap(({ home }) => home),
  COMMAND_IN_HOME,
  `${COMMAND_IN_HOME}.cmd`,
  // The data folder on Linux, Windows and macOS.
  ".local/share/vault-hooks",
  "AppData/Local/vault-hooks",
  "Library/Application Support/vault-hooks",
];

const HOOKS_PATH = /^[ \t]*hookspath[ \t]*=[ \t]*"?([^"#;\r\n]+)/gim;

const foundFor = new WeakMap<GuardContext, ProtectedPath[]>();

/** The paths whose change is asked about, both as they are named and where links lead. Found once for a call. */
export function protectedPaths(context: GuardContext): ProtectedPath[] {
  const paths = foundFor.get(context) ?? findProtectedPaths(context);
  foundFor.set(context, paths);
  return paths;
}

function findProtectedPaths({ vault, home, protect }: GuardContext): ProtectedPath[] {
  function inBothSpellings(kind: ProtectedPath["kind"], paths: string[]): ProtectedPath[] {
    return paths.flatMap((path) => asNamedAndReal(vault, path)).map((path) => ({ path, kind }));
  }

  const hooksFolders = asNamedAndReal(vault, HOOKS_FOLDER);
  const installed = hooksFolders.flatMap((folder) => IN_HOOKS_FOLDER.map((name) => `${folder}/${name}`));
  return [
    ...installed.map((path): ProtectedPath => ({ path, kind: "changesHooks" })),
    ...inBothSpellings("changesHooks", [...IN_VAULT, ...IN_HOME.map((path) => `${home}/${path}`), ...protect]),
    ...inBothSpellings("changesGitPrograms", vault.config.workflow.autosave ? gitFiles(vault, home) : []),
  ];
}

/** Where git finds programs to run. The repository may start above the vault. */
function gitFiles(vault: Vault, home: string): string[] {
  const config = readNamedFile(vault, ".git/config");
  const settings = config.kind === "found" ? [...config.value.matchAll(HOOKS_PATH)] : [];
  const ownHookFolders = settings.map(([, path]) => path.trim().replace(/^~(?=\/)/, () => home));

  const repositories = [...foldersAbove(vault.root), vault.root];
  return [
    ...repositories.flatMap((folder) => [`${folder}/.git/hooks`, `${folder}/.git/config`]),
    ...ownHookFolders,
    `${home}/.gitconfig`,
    `${home}/.config/git/config`,
  ];
}

/** Linux gives up after as many. */
const MAX_LINKS = 40;

/**
 * Where an absolute path or pattern leads through the vault's symbolic links, also if nothing is there yet. The hook may
 * not look outside the vault, so no link is followed there, in `explain` neither.
 */
export function behindLinks(vault: VaultRoots, path: string, { followsLast = true } = {}): string {
  let current = path;
  for (let count = 0; count < MAX_LINKS; count++) {
    const inVault = vaultPath(vault, current);
    if (inVault === undefined) return current;

    const next = behindFirstLink(vault, inVault, followsLast);
    if (next === undefined) return resolvePath(vault.root, inVault || ".");
    current = next;
  }
  return current;
}

/** A path, absolute or from the vault's root, and where it leads if that is elsewhere. Both are absolute. */
export function asNamedAndReal(vault: VaultRoots, path: string): string[] {
  const named = resolvePath(vault.root, path);
  return [...new Set([named, behindLinks(vault, named)])];
}

function behindFirstLink(vault: VaultRoots, path: string, followsLast: boolean): string | undefined {
  const names = path.split("/");
  const literalNames = literalStart(path).split("/").filter(Boolean).length;
  const toFollow = Math.min(literalNames, followsLast ? names.length : names.length - 1);

  for (let count = 1; count <= toFollow; count++) {
    const start = names.slice(0, count).join("/");
    const target = tryTo(() => linkTarget(`${vault.root}/${start}`));
    // Nothing can be written below what cannot be looked at, but for the agents' settings, which are known by name.
    if (target.kind !== "found") return undefined;
    if (target.value === undefined) continue;

    const real = resolvePath(dirname(`${vault.realRoot}/${start}`), target.value);
    return [real, ...names.slice(count)].join("/");
  }
  return undefined;
}

function linkTarget(path: string): string | undefined {
  return Deno.lstatSync(path).isSymlink ? Deno.readLinkSync(path) : undefined;
}
