import { projectVariables } from "../../agents/adapters.ts";
import { resolvePath } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";

/** Where a call takes place. All paths are absolute. */
export interface GuardContext {
  vault: Vault;
  cwd: string;
  home: string;
  /** The temp folders, this user's first. */
  temps: string[];
  /** Files and folders of the hooks that lie where only install could know. */
  protect: string[];
}

/** Stands in where no variable names the home folder, so that deleting `~` is still recognised. */
const UNNAMED_HOME = "/~";
const UNIX_TEMPS = ["/tmp", "/var/tmp"];
const LINKED_ON_MACOS = /^\/(?:tmp|var)(?:\/|$)/;

/** The context of a call in `cwd`, from the variables that name the home and temp folders. */
export function guardContext(
  vault: Vault,
  cwd: string,
  env: (name: string) => string | undefined,
  protect: string[] = [],
): GuardContext {
  function foldersIn(...variables: string[]): string[] {
    return variables.map((name) => env(name) ?? "").filter(Boolean).map((path) => resolvePath("/", path));
  }

  const home = foldersIn("USERPROFILE", "HOME")[0] ?? UNNAMED_HOME;
  const named = [...foldersIn("TMPDIR", "TEMP", "TMP"), ...UNIX_TEMPS];
  // On macOS, /tmp and /var are links into /private, and `pwd -P` prints them so.
  const resolved = named.filter((path) => LINKED_ON_MACOS.test(path)).map((path) => `/private${path}`);
  const temps = [...named, ...resolved, `${home}/AppData/Local/Temp`];
  return { vault, cwd: resolvePath(vault.root, cwd || "."), home, temps, protect };
}

/** The variables that a command is taken to see. */
export function environmentOf({ vault, home, temps }: GuardContext): Record<string, string> {
  return {
    HOME: home,
    USERPROFILE: home,
    LOCALAPPDATA: `${home}/AppData/Local`,
    TMPDIR: temps[0],
    TEMP: temps[0],
    TMP: temps[0],
    ...projectVariables(vault.root),
  };
}
