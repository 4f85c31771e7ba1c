import { exportNotes } from "../packs/memory/export_notes.ts";
import { readMemory } from "../packs/memory/store/open_memory.ts";
import { withReasons } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import { resolvePath } from "../system/paths.ts";
import { print } from "../system/stdio.ts";
import { type ExitCode, show } from "./command.ts";
import { stateOf, type StateOptions } from "./state_of.ts";

/** `memory export`: writes the memory as Markdown notes. */
export async function exportAll(options: StateOptions, folder = "Memory"): Promise<ExitCode> {
  const { vault, state } = await stateOf(options);
  const path = resolvePath(Deno.cwd(), folder);
  const result = readMemory(state, (memory) => exportNotes(memory, path, vault.messages));
  const { written, kept, unreadable } = result ?? { written: 0, kept: [], unreadable: [] };

  const words = vault.messages.memory;
  const lines = [...kept.map(words.keptChanged), words.wroteNotes(written, nativePath(path))];
  show(options, { written, kept }, () => lines.join("\n"));
  for (const note of withReasons(unreadable, vault.messages)) {
    print(words.keptUnreadable(note.path, note.reason), Deno.stderr);
  }
  return unreadable.length > 0 ? 1 : 0;
}
