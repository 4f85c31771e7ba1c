import { createHash } from "node:crypto";
import { userDataFolder } from "../system/environment.ts";
import { basename, pathKey } from "../system/paths.ts";
import { WINDOWS } from "../system/platform.ts";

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
