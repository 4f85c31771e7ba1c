import { type Database, openDatabase } from "../state/database.ts";
import type { Vault } from "../vault/open_vault.ts";
import { Calls } from "./calls.ts";
import { ContentStore } from "./content_store.ts";
import { Journal } from "./journal.ts";
import { LastStates } from "./last_states.ts";
import { LEDGER } from "./ledger_format.ts";
import { withLastGoodSettings } from "./policy.ts";
import { Turns } from "./turns.ts";

/** The one record of a vault's files and of who changed them. Every hook and command that asks shares it. */
export interface Ledger {
  vault: Vault;
  /** Whether it keeps files' contents, which it does with the history pack. */
  keepsContents: boolean;
  /** Whether the config keeps a file out of the history. */
  isExcluded(path: string): boolean;
  db: Database;
  contents: ContentStore;
  states: LastStates;
  turns: Turns;
  calls: Calls;
  journal: Journal;
}

/** Another hook may be in the middle of a large scan. */
const WAIT_MS = 25_000;

/** Opens a vault's ledger for the length of `work`, and makes it if there is none. */
export async function withLedger<T>(
  vault: Vault,
  state: string,
  { keepsContents }: { keepsContents: boolean },
  work: (ledger: Ledger) => T | Promise<T>,
): Promise<T> {
  const db = openDatabase(state, LEDGER, WAIT_MS);
  try {
    const states = new LastStates(db);
    const withSettings = withLastGoodSettings(vault, states);
    return await work({
      vault: withSettings,
      isExcluded: await testForGlobs(withSettings.config.history.exclude),
      keepsContents,
      db,
      contents: new ContentStore(db),
      states,
      turns: new Turns(db),
      calls: new Calls(db),
      journal: new Journal(db),
    });
  } finally {
    db.close();
  }
}

/** Most configs exclude nothing, and need not load the matcher. */
async function testForGlobs(globs: string[]): Promise<(path: string) => boolean> {
  return globs.length > 0 ? (await import("../system/match_globs.ts")).matchGlobs(globs) : () => false;
}
