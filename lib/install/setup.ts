import type { AgentName } from "../protocol/adapter.ts";
import { type InstallRecord, RECORD_FORMAT } from "../protocol/install_record.ts";
import { hooksOf } from "../protocol/manifest.ts";
import type { VaultRoots } from "../vault/vault_path.ts";

/** Everything that decides what install writes. All paths are absolute, with `/`. */
export interface Setup extends VaultRoots, Omit<InstallRecord, "format" | "machine"> {
  /** Where the vault was at the last install, if it has been moved since. */
  movedFrom?: string;
  state: string;
  /** The last install had the history pack, with this state folder. */
  hadHistory: boolean;
  /** Where the vault's linked folders really are. */
  linkedFolders: string[];
  /** Of each agent whose client is on PATH, and tells it. */
  clientVersions: Partial<Record<AgentName, string>>;
  /** The Deno that the hooks of this machine run with. */
  runtime: string;
}

/** Whether any hook of a setup uses the state folder. */
export function usesState(setup: Setup): boolean {
  return hooksOf(setup.packs).some((hook) => hook.needs.state);
}

/** The text of a setup's record. */
export function recordText(setup: Setup): string {
  const { scope, packs, agents, checker, compiled, root, state, runtime } = setup;
  const machine = scope === "project" ? undefined : { root, state, runtime };
  const record: InstallRecord = { format: RECORD_FORMAT, scope, packs, agents, checker, compiled, machine };
  return `${JSON.stringify(record, null, 2)}\n`;
}
