import { ADAPTERS } from "../../agents/adapters.ts";
import { CACHE_NAME } from "../../config/config_cache.ts";
import { CONFIG_FILE } from "../../config/config_file.ts";
import { COMMAND_IN_HOME } from "../../messages/own_command.ts";
import { CHECKER } from "../../protocol/manifest.ts";
import { SCRIPT_NAMES } from "../../protocol/processes.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { COMPILED_FOLDER, HOOKS_FOLDER, LICENCES } from "../../vault/own_paths.ts";
import { readNamedFile } from "../../vault/read_note.ts";
import { foldersAbove } from "../../vault/vault_path.ts";
import { asNamedAndReal } from "./behind_links.ts";
import type { GuardContext } from "./guard_context.ts";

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
