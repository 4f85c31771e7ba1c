import { type Config, loadConfig } from "../config/load_config.ts";
import { statOf } from "../system/files.ts";
import { isAbsolute, nativePath, pathBelow, resolvePath } from "../system/paths.ts";

/** Picks the English or the German wording, by the vault's language. */
export type Say = (english: string, german: string) => string;

/** An open vault: what every feature is handed. */
export interface Vault {
  /** Absolute, with `/`, in the spelling that the sandbox was granted. */
  root: string;
  /** The root with symbolic links resolved. */
  realRoot: string;
  config: Config;
  /** What is wrong with the config file. The settings concerned have their defaults. */
  configProblems: string[];
  say: Say;
}

/** Opens the vault at `folder` and reads its config. Throws if there is no such folder. */
export async function openVault(folder: string): Promise<Vault> {
  const root = resolvePath(isAbsolute(folder) ? folder : Deno.cwd(), folder);
  if (!statOf(root)?.isDirectory) {
    throw new Error(`the vault ${nativePath(root)} is no folder that can be read. If it was moved, install again`);
  }
  const { config, problems } = await loadConfig(root);
  const say: Say = (english, german) => config.language === "de" ? german : english;
  return { root, realRoot: resolvePath(root, Deno.realPathSync(root)), config, configProblems: problems, say };
}

/** A path as the vault names it, or undefined if it is outside. A relative one starts at the root. */
export function vaultPath({ root, realRoot }: Pick<Vault, "root" | "realRoot">, path: string): string | undefined {
  const absolute = resolvePath(root, path);
  return pathBelow(root, absolute) ?? pathBelow(realRoot, absolute);
}
