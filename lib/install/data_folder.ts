import { createHash } from "node:crypto";
import * as v from "valibot";
import {
  basename,
  currentText,
  dirname,
  exists,
  type FileChange,
  namesIn,
  pathKey,
  statIfPresent,
  userDataFolder,
  WINDOWS,
} from "../system/mod.ts";

/** The product's folder in the platform's user data directory. */
export function dataFolder(): string {
  return `${userDataFolder()}/vault-hooks`;
}

/** A name for a vault that is unique on this machine and fit for a file. */
export function vaultId(realRoot: string): string {
  const hash = createHash("sha256").update(WINDOWS ? pathKey(realRoot) : realRoot).digest("hex");
  const name = basename(realRoot).replace(/[^\w-]+/g, "_");
  return `${name.slice(0, 30)}-${hash.slice(0, 10)}`;
}

// A vault's state folder is named after its path, and goes along when the vault is moved. So that a new vault at the old
// path does not take it too, install notes whose each one is.

const ownerSchema = v.pipe(v.string(), v.parseJson(), v.object({ format: v.literal(1), folder: v.string() }));

/** The state folder for a vault that has none yet: the one of its path, or the next that is not another vault's. */
export function freeStateFolder(realRoot: string): string {
  const usual = usualStateFolder(realRoot);
  for (let count = 1;; count++) {
    const state = count === 1 ? usual : `${usual}-${count}`;
    if (!exists(state) || ownsState(realRoot, state)) return state;
  }
}

/** The state folders of all vaults that have been installed at a path. */
export function statesOfPath(realRoot: string): string[] {
  const usual = usualStateFolder(realRoot);
  return namesIn(dirname(usual)).filter((name) => name.startsWith(basename(usual))).map((name) =>
    `${dirname(usual)}/${name}`
  );
}

/** The state folder that is named after a vault's path. */
export function usualStateFolder(realRoot: string): string {
  return `${dataFolder()}/vaults/${vaultId(realRoot)}`;
}

/** Whether a state folder was last installed for this very folder, under whatever path. */
export function ownsState(realRoot: string, state: string): boolean {
  if (!isInDataFolder(state)) return false;
  const owner = ownerOf(state);
  if (owner !== undefined) return owner === identityOf(realRoot);

  // The first release noted no owner. But a folder that was made after the state is not the one that it was made for.
  const [vaultMade, stateMade] = [realRoot, state].map((path) => statIfPresent(path)?.birthtime?.getTime());
  return vaultMade === undefined || stateMade === undefined || vaultMade <= stateMade;
}

/** The change that notes a state folder as a vault's. One that the user has named is theirs to share. */
export function claimState(realRoot: string, state: string): FileChange[] {
  const text = `${JSON.stringify({ format: 1, folder: identityOf(realRoot) })}\n`;
  return isInDataFolder(state) ? [{ path: ownerFile(state), text }] : [];
}

/** The change that drops that note. */
export function releaseState(state: string): FileChange[] {
  return isInDataFolder(state) ? [{ path: ownerFile(state) }] : [];
}

function isInDataFolder(state: string): boolean {
  return dirname(state) === `${dataFolder()}/vaults`;
}

/** Not in the state folder, which hooks may write. */
function ownerFile(state: string): string {
  return `${dataFolder()}/owners/${basename(state)}.json`;
}

/** A note that cannot be understood is nobody's that we know. */
function ownerOf(state: string): string | undefined {
  const text = currentText(ownerFile(state));
  if (text === undefined) return undefined;
  const owner = v.safeParse(ownerSchema, text);
  return owner.success ? owner.output.folder : "";
}

/** A folder keeps both when it is renamed. A new one may get the number of a removed one, but not its time. */
function identityOf(realRoot: string): string {
  const info = statIfPresent(realRoot);
  // NTFS never gives a number twice, and some drives of Windows have no true time of creation.
  return WINDOWS && info?.ino ? String(info.ino) : `${info?.ino} ${info?.birthtime?.getTime()}`;
}
