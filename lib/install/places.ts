import { createHash } from "node:crypto";
import { statOf } from "../system/files.ts";
import { basename, pathKey, resolvePath } from "../system/paths.ts";

/** Whether this machine runs Windows. */
export const WINDOWS: boolean = Deno.build.os === "windows";

/** Beside a settings file, and like it denied to the hooks, since the copies hold the same secrets. */
export const BACKUPS = "vault-hooks-backups";
/** Where `deno task compile` puts its executables. */
export const COMPILED_FOLDER = ".vault-tools/compiled";

/** The folder that an environment variable names, if it is set. */
export function folderFrom(variable: string): string | undefined {
  const value = Deno.env.get(variable);
  return value ? resolvePath(Deno.cwd(), value) : undefined;
}

/** The user's home folder. */
export function homeFolder(): string {
  const home = (WINDOWS ? folderFrom("USERPROFILE") : undefined) ?? folderFrom("HOME");
  if (!home) throw new Error("neither HOME nor USERPROFILE is set");
  return home;
}

/** The product's folder in the platform's user data directory. */
export function dataFolder(): string {
  const usual = WINDOWS ? "AppData/Local" : Deno.build.os === "darwin" ? "Library/Application Support" : ".local/share";
  return `${folderFrom(WINDOWS ? "LOCALAPPDATA" : "XDG_DATA_HOME") ?? `${homeFolder()}/${usual}`}/vault-hooks`;
}

/** Claude Code's folder for this user. */
export function claudeFolder(): string {
  return folderFrom("CLAUDE_CONFIG_DIR") ?? `${homeFolder()}/.claude`;
}

/** Pi's folder for this user. */
export function piFolder(): string {
  return folderFrom("PI_CODING_AGENT_DIR") ?? `${homeFolder()}/.pi/agent`;
}

/** A name for a vault that is unique on this machine and fit for a file. */
export function vaultId(realRoot: string): string {
  const hash = createHash("sha256").update(WINDOWS ? pathKey(realRoot) : realRoot).digest("hex").slice(0, 10);
  return `${basename(realRoot).replace(/[^\w-]+/g, "_").slice(0, 30)}-${hash}`;
}

/** The settings file of each scope. */
export function settingsFiles(root: string): Record<"local" | "project" | "user", string> {
  return {
    local: `${root}/.claude/settings.local.json`,
    project: `${root}/.claude/settings.json`,
    user: `${claudeFolder()}/settings.json`,
  };
}

/** A path with its symbolic links resolved, as far as it exists. */
export function realPath(path: string): string {
  if (statOf(path)) return resolvePath(path, Deno.realPathSync(path));
  const parent = resolvePath(path, "..");
  return parent === path || path.endsWith("/") ? path : resolvePath(realPath(parent), basename(path));
}

/** Where a program is on PATH. */
export function onPath(program: string): string | undefined {
  const names = WINDOWS ? [`${program}.exe`, `${program}.cmd`] : [program];
  return (Deno.env.get("PATH") ?? "").split(WINDOWS ? ";" : ":").filter(Boolean)
    .flatMap((folder) => names.map((name) => resolvePath(Deno.cwd(), `${folder}/${name}`)))
    .find((path) => statOf(path)?.isFile);
}
