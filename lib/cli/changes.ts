import type { Ledger } from "../changes/ledger.ts";
import { LocalizedError } from "../messages/localized_error.ts";
import { changesPage, PAGE_START } from "../packs/history/changes_page.ts";
import { describeTurn } from "../packs/history/changes_text.ts";
import { differencesOf } from "../packs/history/differences_of.ts";
import { type ListedTurn, listTurns } from "../packs/history/list_turns.ts";
import { applyChange } from "../system/writer/mod.ts";
import type { Fields } from "../system/json_fields.ts";
import { ifPresent } from "../system/look.ts";
import { nativePath } from "../system/native_path.ts";
import { resolvePath } from "../system/paths.ts";
import { print } from "../system/stdio.ts";
import type { ExitCode } from "./command.ts";
import type { StateOptions } from "./state_of.ts";
import { readHistory } from "./with_history.ts";

interface ChangesOptions extends StateOptions {
  path?: string;
  diff?: boolean;
  html?: string;
  limit?: string;
}

/** JSON has all turns, unless a limit is given. */
const TURNS_SHOWN = 20;

/** Lists recent turns or, for one turn or path, the files and their differences. */
export function changes(options: ChangesOptions, turn?: string): Promise<ExitCode> {
  const limit = limitOf(options);
  return readHistory(options, (ledger): ExitCode => {
    const say = ledger.vault.messages.history;
    const { turns, older } = listTurns(ledger, { turn, path: options.path, limit });
    const page = options.html === undefined ? undefined : writePage(ledger, turns, options.html);
    if (options.json) {
      print(JSON.stringify({ turns: turns.map((listed) => turnAsJson(ledger, listed, options)) }));
      return 0;
    }

    const isNarrowed = turn !== undefined || options.path !== undefined;
    const diff = options.diff ?? false;
    const textOptions = { files: isNarrowed || diff, diff, colour: Deno.stdout.isTerminal() && !Deno.noColor };
    if (page) print(say.page.written(nativePath(page)));
    else if (turns.length === 0) print(isNarrowed ? say.noChangesThere : say.noChanges);
    else for (const listed of turns) print(describeTurn(ledger, listed, textOptions).join("\n"));
    if (older > 0) print(say.olderTurns(older));
    return 0;
  });
}

function limitOf({ limit, json }: ChangesOptions): number {
  if (limit === undefined) return json ? Infinity : TURNS_SHOWN;
  if (!/^[1-9]\d*$/.test(limit)) throw new LocalizedError((messages) => messages.history.badLimit);
  return Number(limit);
}

function writePage(ledger: Ledger, turns: ListedTurn[], file: string): string {
  const path = resolvePath(Deno.cwd(), file);
  const existing = ifPresent(() => Deno.readTextFileSync(path));
  if (existing && !existing.startsWith(PAGE_START)) {
    throw new LocalizedError((messages) => messages.history.page.notOurs(nativePath(path)));
  }
  const now = new Date();
  applyChange({ path, text: changesPage(ledger, turns, now) }, now);
  return path;
}

function turnAsJson(ledger: Ledger, { turn, changes }: ListedTurn, options: ChangesOptions): Fields {
  return {
    id: String(turn.id),
    time: new Date(turn.at).toISOString(),
    kind: turn.kind,
    prompt: turn.kind === "agent" ? turn.words : undefined,
    changes: changes.map((change) => ({
      path: change.path,
      kind: change.kind,
      from: change.from,
      // An undo is no work of the agent's, whoever ran it.
      by: change.author === "undo" ? "outside" : change.author,
      calls: change.calls,
      undone: change.isUndone,
      replaced: change.overwritten ? true : undefined,
      notKept: change.before?.notKept ?? change.after?.notKept,
      diff: options.diff ? differencesOf(ledger, change) : undefined,
    })),
  };
}
