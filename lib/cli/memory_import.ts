import { LocalizedError } from "../messages/localized_error.ts";
import { importTranscript, transcriptsAt, whyPassedOver } from "../packs/memory/import_transcripts.ts";
import type { MemoryStore } from "../packs/memory/store/memory_store.ts";
import { writeMemory } from "../packs/memory/store/open_memory.ts";
import { type Unreadable, withReasons } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import { resolvePath } from "../system/paths.ts";
import { print, showProgress } from "../system/stdio.ts";
import type { Vault } from "../vault/open_vault.ts";
import { type ExitCode, show } from "./command.ts";
import { stateOf, type StateOptions } from "./state_of.ts";

/** What came of importing some files. */
interface ImportResult {
  transcripts: number;
  turns: number;
  warnings: string[];
  failures: Unreadable[];
}

/** `memory import`: takes in existing transcripts. */
export async function importAll(options: StateOptions, ...paths: string[]): Promise<ExitCode> {
  const named = paths.map((path) => resolvePath(Deno.cwd(), path));
  const { files: found, unreadable } = transcriptsAt(named);
  if (found.length + unreadable.length === 0) throw new LocalizedError((messages) => messages.memory.noTranscripts);

  const { vault, state } = await stateOf(options);
  const groups = Object.groupBy(
    found,
    (path) => named.includes(path) ? "files" : whyPassedOver(vault, path) ?? "files",
  );
  const { files = [], otherProject = [] } = groups;
  const { transcripts, turns, warnings, failures } = writeMemory(state, (memory) => importFiles(memory, vault, files));
  const failed = withReasons([...unreadable, ...failures], vault.messages)
    .map(({ path, reason }) => `${nativePath(path)}: ${reason}`);

  show(options, { transcripts, turns, failed }, () => vault.messages.memory.imported(turns, transcripts));
  if (otherProject.length > 0) warnings.push(vault.messages.memory.otherProjects(otherProject.length));
  for (const line of [...warnings, ...failed]) print(line, Deno.stderr);
  if (failed.length === 0) return 0;
  return transcripts > 0 ? 1 : 2;
}

function importFiles(memory: MemoryStore, vault: Vault, files: string[]): ImportResult {
  const words = vault.messages.memory;
  const turnsBefore = memory.countTurns();
  const warnings: string[] = [];
  const failures: Unreadable[] = [];

  for (const [index, path] of files.entries()) {
    showProgress(words.importing(index + 1, files.length));
    try {
      const damaged = importTranscript(memory, vault, path, new Date());
      if (damaged > 0) warnings.push(words.damagedLines(nativePath(path), damaged));
    } catch (error) {
      failures.push({ path, error });
    }
  }
  showProgress("");
  return { transcripts: files.length - failures.length, turns: memory.countTurns() - turnsBefore, warnings, failures };
}
