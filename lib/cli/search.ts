import { NOTES } from "../packs/notes/notes_format.ts";
import { searchNotes } from "../packs/notes/search_notes.ts";
import { wholeLimit } from "../search/whole_limit.ts";
import { openDatabase, openInMemory } from "../state/database.ts";
import { folderToRead } from "../state/read_only_state.ts";
import { checkoutState } from "../state/worktree_state.ts";
import { exists, look, withReasons } from "../system/look.ts";
import { asLines, type ExitCode, show } from "./command.ts";
import { stateOf, type StateOptions } from "./state_of.ts";

/** Lists the notes that fit a query best. */
export async function search(options: StateOptions & { limit: string }, ...words: string[]): Promise<ExitCode> {
  const limit = wholeLimit(options.limit);
  const { vault, state } = await stateOf(options);
  if (vault.configProblems.length > 0) throw new Error(vault.configProblems.join("\n"));

  // Only install makes the usual state folder, since it has to note whose it is.
  const keepsIndex = options.state !== undefined || exists(state);
  const folder = keepsIndex ? look(() => folderForIndex(checkoutState(state, vault))) : undefined;
  const db = folder?.kind === "found" ? openDatabase(folder.value, NOTES) : openInMemory(NOTES);
  try {
    const found = searchNotes(db, vault, words.join(" "), limit);
    const unreadable = withReasons(found.unreadable, vault.messages);
    const say = vault.messages.notes;
    show(options, { hits: found.hits, unreadable }, () =>
      asLines([
        ...found.hits.length > 0 ? found.hits.map(({ path, line, text }) => `${path}:${line}: ${text}`) : [say.noHits],
        ...unreadable.map(({ path, reason }) => say.notSearched(path, reason)),
      ]));
    return unreadable.length > 0 ? 1 : 0;
  } finally {
    db.close();
  }
}

/** Throws if there is none that may be written, as in an agent's sandbox before any index has been made. */
function folderForIndex(state: string): string {
  const folder = folderToRead(state, NOTES);
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  Deno.openSync(`${folder}/${NOTES.file}`, { append: true, create: true, mode: 0o600 }).close();
  return folder;
}
