import { projectVariables } from "../../agents/adapters.ts";
import { resolvePath } from "../../system/paths.ts";
import type { Vault } from "../../vault/open_vault.ts";

/** Where a call takes place. All paths are absolute. */
export interface Surroundings {
  vault: Vault;
  cwd: string;
  home: string;
  /** The temp folders, this user's first. */
  temps: string[];
}

/** What the guard has against a call. Advice goes to the agent and stops nothing. */
export interface Concern {
  level: "deny" | "ask" | "advise";
  reason: string;
  /** The path that it is about: a vault path, or an absolute one. */
  path?: string;
  /** No exception in the config lifts it. */
  firm?: boolean;
}

/** The surroundings of a call in `cwd`, from the variables that name the home and temp folders. */
export function surroundings(vault: Vault, cwd: string, env: (name: string) => string | undefined): Surroundings {
  const folders = (...names: string[]) =>
    names.flatMap((name) => env(name) || []).map((path) => resolvePath("/", path));
  const [home = "/~"] = folders("USERPROFILE", "HOME");
  const temps = [...folders("TMPDIR", "TEMP", "TMP"), "/tmp", "/var/tmp", "/private/tmp", `${home}/AppData/Local/Temp`];
  return { vault, cwd: resolvePath(vault.root, cwd || "."), home, temps };
}

/** The variables that a command is taken to see. */
export function environmentOf({ vault, home, temps: [temp] }: Surroundings): Record<string, string> {
  return {
    HOME: home,
    USERPROFILE: home,
    LOCALAPPDATA: `${home}/AppData/Local`,
    TMPDIR: temp,
    TEMP: temp,
    TMP: temp,
    ...projectVariables(vault.root),
  };
}
