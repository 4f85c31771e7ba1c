import type { Reply } from "../../../protocol/reply.ts";
import { type Database, openDatabase, openToRead } from "../../../state/database.ts";
import { probeDatabase } from "../../../state/probe_database.ts";
import { MEMORY } from "./memory_format.ts";
import { MemoryStore } from "./memory_store.ts";

type Work<T> = (memory: MemoryStore) => T;

/** Opens the memory to read, for the length of `work`. Gives undefined if nothing has been stored yet. */
export function readMemory<T>(state: string, work: Work<T>, waitMs?: number): T | undefined {
  const db = openToRead(state, MEMORY, waitMs);
  return db && workAndClose(db, work);
}

/** Opens the memory to write, for the length of `work`, and makes it if need be. Others may hold it for `waitMs`. */
export function writeMemory<T>(state: string, work: Work<T>, waitMs?: number): T {
  return workAndClose(openDatabase(state, MEMORY, waitMs), work);
}

/** Proves to `doctor` that the memory is sound and can be written. Throws if not. */
export function probeMemory(state: string): Reply {
  return probeDatabase(state, MEMORY);
}

function workAndClose<T>(db: Database, work: Work<T>): T {
  try {
    return work(new MemoryStore(db));
  } finally {
    db.close();
  }
}
