// Reads the files that the ledger knows of and has not read yet. Each batch is a transaction, so a kill loses little.
import { isNote } from "../vault/vault_path.ts";
import { lookAt, type Scan, startScan, versionOnDisk } from "./compare_file.ts";
import type { Ledger } from "./ledger.ts";
import { policyText } from "./policy.ts";
import { type NotKept, sameVersion } from "./version.ts";
import { MEGABYTE, VersionReader } from "./version_reader.ts";

const BATCH_FILES = 500;
const BATCH_BYTES = 16 * MEGABYTE;

/** Reasons that other settings, or time, may lift. */
const MAY_PASS: NotKept[] = ["off", "excluded", "tooLarge", "noRoom", "placeholder", "unreadable"];

/** Options of {@link readPendingFiles}. */
interface SnapshotOptions {
  deadline: number;
  onProgress?: (done: number, total: number) => void;
}

/** Reads pending files, notes first, until the deadline. */
export function readPendingFiles(ledger: Ledger, { deadline, onProgress }: SnapshotOptions): void {
  applyPolicy(ledger);
  const pending = ledger.states.pendingFiles().sort((a, b) =>
    Number(isNote(b.path)) - Number(isNote(a.path)) || a.version.size - b.version.size
  );
  const scan = startScan(ledger, Infinity);
  let done = 0;
  while (done < pending.length && Date.now() < deadline) {
    ledger.db.transaction(() => {
      const end = Math.min(done + BATCH_FILES, pending.length);
      for (let bytes = 0; done < end && bytes < BATCH_BYTES; done++) {
        readPendingFile(scan, pending[done].path);
        bytes += pending[done].version.size;
      }
    });
    onProgress?.(done, pending.length);
  }
}

function readPendingFile(scan: Scan, path: string): void {
  // Another process may have read it meanwhile.
  const known = scan.ledger.states.file(path);
  if (known?.version.notKept !== "pending") return;
  const version = versionOnDisk(scan, path, lookAt(scan, path));
  // One that has changed is left to the next scan, which puts the change into the journal.
  if (version && sameVersion(version, known.version)) scan.ledger.states.setFile(path, { ...known, version });
}

/** After a change of the settings, has each file judged anew. */
function applyPolicy(ledger: Ledger): void {
  const policy = policyText(ledger.vault.config.history, ledger.keepsContents);
  if (ledger.states.fact("policy") === policy) return;

  const reader = new VersionReader(ledger);
  ledger.db.transaction(() => {
    for (const { path, version } of ledger.states.filesAt("")) {
      const reason = version.type === "file" ? reader.reasonByName(path) : undefined;
      const mayBeKeptNow = version.notKept !== undefined && MAY_PASS.includes(version.notKept);
      if (reason || mayBeKeptNow) ledger.states.markNotKept(path, reason ?? "pending");
    }
    ledger.states.setFact("policy", policy);
  });
}
