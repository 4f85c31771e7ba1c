import * as v from "valibot";
import { LocalizedError } from "../messages/mod.ts";
import { asFields, valueIfPresent, whyUnreadable } from "../system/mod.ts";
import { mainCheckout, readNamedFile, RECORD_FILE, type VaultRoots } from "../vault/mod.ts";
import { AGENT_NAMES, type AgentName } from "./adapter.ts";
import { type Pack, PACKS } from "./manifest.ts";

export const RECORD_FORMAT = 1;

/** Whose settings can get the hooks, the most specific first. */
export const SCOPES = ["local", "project", "user"] as const;
export type InstallScope = typeof SCOPES[number];

const recordSchema = v.object({
  format: v.literal(RECORD_FORMAT),
  scope: v.picklist(SCOPES),
  packs: v.array(v.picklist(PACKS)),
  agents: v.array(v.picklist(AGENT_NAMES)),
  /** The user's own checker, as a command line. */
  checker: v.optional(v.string()),
  compiled: v.boolean(),
  /** Left out in project scope, whose files hold no path of one machine. */
  machine: v.optional(v.object({ root: v.string(), state: v.string(), runtime: v.string() })),
});

/** What an install keeps of its choices. */
export type InstallRecord = v.InferOutput<typeof recordSchema>;

/** Reads the record of the last install, if there was one. Throws if it cannot be read. */
export function readRecord(vault: VaultRoots): InstallRecord | undefined {
  try {
    const text = valueIfPresent(readNamedFile(mainCheckout(vault), RECORD_FILE));
    if (text === undefined) return undefined;
    const record = asFields(JSON.parse(text));
    if (Number(record.format) > RECORD_FORMAT) throw new LocalizedError((messages) => messages.install.newerRecord);
    return v.parse(recordSchema, record);
  } catch (error) {
    throw new LocalizedError((messages) => messages.install.badRecord(RECORD_FILE, whyUnreadable(error, messages)));
  }
}

/** Whether a pack is installed in a vault. */
export function hasPack(vault: VaultRoots, pack: Pack): boolean {
  return readRecord(vault)?.packs.includes(pack) ?? false;
}

/** The agents that a vault is installed for. Without an install, it is the one that a plain install takes. */
export function installedAgents(vault: VaultRoots): AgentName[] {
  return readRecord(vault)?.agents ?? ["claude"];
}
