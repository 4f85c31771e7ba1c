// Folders and programs that the environment names. A hook may read none of these variables.
import { LocalizedError } from "../messages/localized_error.ts";
import { look } from "./look.ts";
import { resolvePath } from "./paths.ts";
import { WINDOWS } from "./platform.ts";

/** The folder that an environment variable names, if it is set. */
export function folderFrom(variable: string): string | undefined {
  const value = Deno.env.get(variable);
  return value ? resolvePath(Deno.cwd(), value) : undefined;
}

/** The user's home folder. */
export function homeFolder(): string {
  const profile = WINDOWS ? folderFrom("USERPROFILE") : undefined;
  const home = profile ?? folderFrom("HOME");
  if (!home) throw new LocalizedError((messages) => messages.files.noHomeFolder);
  return home;
}

/** The folder in which this platform's programs keep a user's data. */
export function userDataFolder(): string {
  if (WINDOWS) return folderFrom("LOCALAPPDATA") ?? `${homeFolder()}/AppData/Local`;
  const usual = Deno.build.os === "darwin" ? "Library/Application Support" : ".local/share";
  return folderFrom("XDG_DATA_HOME") ?? `${homeFolder()}/${usual}`;
}

/** Where a program is on PATH. Like a shell, this passes over folders that it may not read. */
export function onPath(program: string): string | undefined {
  const names = WINDOWS ? [`${program}.exe`, `${program}.cmd`] : [program];
  const folders = (Deno.env.get("PATH") ?? "").split(WINDOWS ? ";" : ":").filter(Boolean);
  for (const folder of folders) {
    for (const name of names) {
      const path = resolvePath(Deno.cwd(), `${folder}/${name}`);
      const info = look(() => Deno.statSync(path));
      if (info.kind === "found" && info.value.isFile) return path;
    }
  }
  return undefined;
}
