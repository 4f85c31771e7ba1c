// Opens a vault's history: its tables, and the disk and clock that it works with.
import type { Config } from "../../config/mod.ts";
import { type Database, openDatabase } from "../../state/mod.ts";
import type { Disk } from "../../system/mod.ts";
import type { Vault } from "../../vault/mod.ts";
import { Contents } from "./contents.ts";
import { LEDGER } from "./format.ts";
import { Jobs } from "./jobs.ts";
import { Calls, Looks, Turns } from "./journal.ts";
import { LastSeen } from "./last_seen.ts";
import { Notices } from "./notices.ts";

/** What a history is opened with. */
interface Surroundings {
  vault: Vault;
  /** The folder that holds its file. */
  state: string;
  /** Without the history pack, the workflow still asks what has changed. No copies are kept then. */
  keepsCopies: boolean;
  /** Whether there should be a history already. It is asked only if there is none. */
  isExpected?: () => boolean | Promise<boolean>;
  /** The vault's folder is gone or new, and is being restored. Its config is not to be trusted, and it may be absent. */
  isVaultLost?: boolean;
  disk?: Disk;
  clock?: () => number;
}

/** The one record of a vault's files and their changes. Every hook and command that asks shares it. */
export interface History extends Required<Omit<Surroundings, "isExpected">> {
  settings: Config["history"];
  /** Whether the config keeps a file out of the history. */
  isExcluded(path: string): boolean;
  db: Database;
  values: Values;
  contents: Contents;
  lastSeen: LastSeen;
  turns: Turns;
  calls: Calls;
  looks: Looks;
  jobs: Jobs;
  notices: Notices;
}

/** The single values that the history keeps. */
interface StoredValues {
  /** The time from which on it knows the vault. */
  begins: number;
  /** When the whole vault was last looked at, and where it was. */
  scanned: number;
  root: string;
  /** The settings by which copies were last kept. */
  policy: { settings: Config["history"]; keepsContents: boolean };
  /** The bytes that it may take, as a command has last worked that out from the free disk. A hook may not ask for that. */
  room: number;
  /** Where the linked folders really are that install has let the hooks read. */
  linkedFolders: string[];
  /** The looks up to which losses have been looked for, and old versions packed. */
  judged: number;
  packed: number;
}

/** The {@link StoredValues}. */
class Values {
  constructor(private readonly db: Database) {}

  get<Name extends keyof StoredValues>(name: Name): StoredValues[Name] | undefined {
    const row = this.db.get<{ value: string }>("SELECT value FROM facts WHERE name = ?", name);
    return row && JSON.parse(row.value);
  }

  set<Name extends keyof StoredValues>(name: Name, value: StoredValues[Name]): void {
    this.db.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, JSON.stringify(value));
  }
}

/** Another hook may be in the middle of a large scan. */
const WAIT_MS = 25_000;
/** A history that has been lost numbers its turns by the minutes since this day. So no old number is given again. */
const FIRST_RELEASE = Date.UTC(2026, 11, 1);

/** Opens a vault's history for the length of `work`, and makes it if there is none. */
export async function withHistory<T>(given: Surroundings, work: (history: History) => T | Promise<T>): Promise<T> {
  const db = openDatabase(given.state, LEDGER, WAIT_MS);
  try {
    return await work(await historyIn(db, given));
  } finally {
    db.close();
  }
}

/** The history that an open database holds. */
export async function historyIn(db: Database, given: Surroundings): Promise<History> {
  const { vault, isVaultLost = false, disk = Deno, clock = Date.now } = given;
  const values = new Values(db);
  // With the defaults in place of a broken config, it would store files that were excluded.
  const lastGood = isVaultLost || vault.lostSections.has("history") ? values.get("policy")?.settings : undefined;
  const settings = { ...vault.config.history, ...lastGood };
  // Most configs exclude nothing, and need not load the matcher.
  const matcher = settings.exclude.length > 0 ? await import("../../system/match_globs.ts") : undefined;

  const history: History = {
    ...given,
    isVaultLost,
    disk,
    clock,
    settings,
    isExcluded: matcher?.matchGlobs(settings.exclude) ?? (() => false),
    db,
    values,
    contents: new Contents(db),
    lastSeen: new LastSeen(db),
    turns: new Turns(db),
    calls: new Calls(db),
    looks: new Looks(db),
    jobs: new Jobs(db),
    notices: new Notices(db),
  };
  if (!values.get("begins")) begin(history, await given.isExpected?.() ?? false);
  return history;
}

function begin({ db, values, turns, notices, clock }: History, wasLost: boolean): void {
  db.transaction(() => {
    if (values.get("begins")) return;
    values.set("begins", clock());
    if (!wasLost) return;
    turns.startAfter(Math.floor(Math.abs(clock() - FIRST_RELEASE) / 60_000));
    notices.add({ kind: "newStart" });
  });
}
