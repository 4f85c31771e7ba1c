// What some packs need beyond a hook that starts.
import { withLedger } from "../changes/ledger.ts";
import { LEDGER } from "../changes/ledger_format.ts";
import type { Setup } from "../install/setup.ts";
import { reasonOf } from "../messages/localized_error.ts";
import { describeProtection, hasWholeSnapshot } from "../packs/history/protection.ts";
import { hasTmux } from "../packs/watch/panes.ts";
import { autosaveProblems } from "../packs/workflow/autosave.ts";
import { openRepository, type Repository } from "../packs/workflow/git.ts";
import type { Pack } from "../protocol/manifest.ts";
import { exists } from "../system/look.ts";
import type { Vault } from "../vault/open_vault.ts";

/** What is worth knowing of a pack, and what is wrong with it. */
interface PackState {
  remarks: string[];
  problems: string[];
}

const PACK_CHECKS: Partial<Record<Pack, (vault: Vault, state: string) => Promise<PackState>>> = {
  history: checkHistory,
  workflow: checkWorkflow,
  watch: checkWatch,
};

/** Runs the check of each installed pack that has one. */
export async function checkPacks(vault: Vault, setup: Setup): Promise<PackState> {
  const all: PackState = { remarks: [], problems: [] };
  for (const pack of setup.packs) {
    try {
      const found = await PACK_CHECKS[pack]?.(vault, setup.state);
      all.remarks.push(...found?.remarks ?? []);
      all.problems.push(...found?.problems ?? []);
    } catch (error) {
      all.problems.push(`${pack}: ${reasonOf(error, vault.messages)}`);
    }
  }
  return all;
}

async function checkHistory(vault: Vault, state: string): Promise<PackState> {
  const unfinished = vault.messages.doctor.mendByInstall(vault.messages.history.noSnapshot);
  if (!exists(`${state}/${LEDGER.file}`)) return { remarks: [], problems: [unfinished] };
  return await withLedger(vault, state, { keepsContents: true }, (ledger) => ({
    remarks: describeProtection(ledger),
    problems: hasWholeSnapshot(ledger) ? [] : [unfinished],
  }));
}

async function checkWorkflow(vault: Vault, state: string): Promise<PackState> {
  const say = vault.messages.doctor;
  let repository: Repository | undefined;
  try {
    repository = await openRepository(vault.root);
  } catch (error) {
    const { autosave, gates } = vault.config.workflow;
    const lines = [say.gitFeaturesOff(reasonOf(error, vault.messages))];
    const needsGit = autosave || gates.includes("commit") || gates.includes("docs");
    return needsGit ? { remarks: [], problems: lines } : { remarks: lines, problems: [] };
  }
  if (!repository) return { remarks: [say.gitFeaturesOff(say.noRepository)], problems: [] };
  return { remarks: [], problems: await autosaveProblems(vault, state, repository) };
}

async function checkWatch(vault: Vault): Promise<PackState> {
  return { remarks: await hasTmux() ? [] : [vault.messages.doctor.watchOff], problems: [] };
}
