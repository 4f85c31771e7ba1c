import * as v from "valibot";
import { AGENTS, PACKS, SCOPES } from "../protocol/manifest.ts";
import { ifPresent, readText, reasonOf } from "../system/files.ts";
import { HOOKS_FOLDER } from "../system/paths.ts";

/** The record of an install, from which the next one takes its choices. */
export const RECORD_FILE = `${HOOKS_FOLDER}/install.json`;

const recordSchema = v.object({
  format: v.literal(1, "written by a newer version; upgrade vault-hooks"),
  scope: v.picklist(SCOPES),
  packs: v.array(v.picklist(PACKS)),
  agents: v.array(v.picklist(AGENTS)),
  /** The user's own checker, as a command line. */
  checker: v.optional(v.string()),
  compiled: v.boolean(),
  /** Left out in project scope, whose files hold no path of one machine. */
  machine: v.optional(v.object({ root: v.string(), state: v.string(), runtime: v.string() })),
});

/** What an install keeps of its choices. */
export type InstallRecord = v.InferOutput<typeof recordSchema>;

/** Everything that decides what install writes. All paths are absolute, with `/`. */
export interface Setup extends Omit<InstallRecord, "format" | "machine"> {
  root: string;
  /** The root with symbolic links resolved. The sandbox goes by spelling, so both are granted. */
  realRoot: string;
  /** Where the vault was at the last install, if it has been moved since. */
  movedFrom?: string;
  state: string;
  runtime: string;
}

/** Reads the record of the last install, if there was one. */
export function readRecord(root: string): InstallRecord | undefined {
  try {
    return ifPresent(() => v.parse(recordSchema, JSON.parse(readText(`${root}/${RECORD_FILE}`))));
  } catch (error) {
    throw new Error(`${RECORD_FILE}: ${reasonOf(error)}. To start afresh, delete it and install with your options`);
  }
}

/** The text of a setup's record. */
export function recordText({ scope, packs, agents, checker, compiled, root, state, runtime }: Setup): string {
  const machine = scope === "project" ? undefined : { root, state, runtime };
  const record: InstallRecord = { format: 1, scope, packs, agents, checker, compiled, machine };
  return `${JSON.stringify(record, null, 2)}\n`;
}
