import type { Ledger } from "../changes/ledger.ts";
import { LEDGER } from "../changes/ledger_format.ts";
import { observeNow } from "../changes/observe.ts";
import { LocalizedError, reasonOf } from "../messages/localized_error.ts";
import { movesOfTurn, recordMove } from "../packs/history/record_move.ts";
import { describeMove } from "../packs/move/describe_move.ts";
import { type MoveOutcome, previewMove, runMove } from "../packs/move/run_move.ts";
import { hasUnfinishedMove } from "../packs/move/saved_plan.ts";
import { hasPack } from "../protocol/install_record.ts";
import { isReadOnly } from "../state/read_only_state.ts";
import { withReasons } from "../system/look.ts";
import { someNames } from "../text/some_names.ts";
import type { Vault } from "../vault/open_vault.ts";
import { type Move, vaultPath } from "../vault/vault_path.ts";
import { asLines, commandVault, type ExitCode, printLines, show } from "./command.ts";
import { checkoutStateOf, type StateOptions } from "./state_of.ts";
import { readHistory, withHistory } from "./with_history.ts";

interface MoveOptions extends StateOptions {
  repair?: boolean;
  pairs?: boolean;
  turn?: string;
  dryRun?: boolean;
  skipUnreadable?: boolean;
}

/** Moves files or renames a heading, and keeps every link; or mends the links after a move. */
export async function mv(options: MoveOptions, ...words: string[]): Promise<ExitCode> {
  const vault = await commandVault(options);
  const { repair, pairs, dryRun = false, skipUnreadable = false } = options;
  if (pairs && !repair) throw new LocalizedError((messages) => messages.move.needsPairs);
  const recorded = await recordedMoves(options, words);
  const request = { words, startingPoints: startingPoints(vault, options), repair, pairs, recorded };

  const { outcome, turn } = dryRun
    ? { outcome: previewMove(vault, request, skipUnreadable), turn: undefined }
    : await withRecord(vault, options, words, () => runMove(vault, request, skipUnreadable));

  const say = vault.messages.move;
  const beyondUndo = hasPack(vault, "history") ? outcome.plan?.behindSymlinks ?? [] : [];
  const toUndo = [
    ...turn === undefined ? [] : [say.toUndo(turn)],
    ...beyondUndo.length > 0 ? [say.beyondUndo(someNames(beyondUndo))] : [],
  ];
  show(
    options,
    asJson(outcome, turn, vault),
    () => asLines([...describeMove(outcome, dryRun, vault.messages), ...toUndo]),
  );
  return outcome.changedMeanwhile.length + (outcome.plan?.unreadable.length ?? 0) > 0 ? 1 : 0;
}

/** As for the shell's `mv`, paths start at the working folder. But all our output gives them from the vault's root. */
function startingPoints(vault: Vault, options: MoveOptions): string[] {
  const inVault = options.vault === undefined ? vaultPath(vault, Deno.cwd()) : undefined;
  return inVault ? [`${vault.root}/${inVault}`, vault.root] : [vault.root];
}

async function recordedMoves(options: MoveOptions, words: string[]): Promise<Move[] | undefined> {
  const { turn } = options;
  if (turn === undefined) return undefined;
  if (!options.repair || words.length > 0) throw new LocalizedError((messages) => messages.move.turnNeedsRepair);
  return await readHistory(options, (ledger) => movesOfTurn(ledger, turn));
}

/** With the history pack, gives the turn under which the move is recorded. A history that fails does not stop it. */
async function withRecord(
  vault: Vault,
  options: MoveOptions,
  words: string[],
  move: () => MoveOutcome,
): Promise<{ outcome: MoveOutcome; turn?: number }> {
  function warn(error: unknown): undefined {
    printLines([`vault-hooks: ${vault.messages.move.notRecorded(reasonOf(error, vault.messages))}`], Deno.stderr);
  }
  const observe = (ledger: Ledger) => {
    // What a killed move has done belongs to the turn that finishes it.
    if (!hasUnfinishedMove(vault.root)) observeNow(ledger, Date.now());
    return true;
  };
  async function startWatching(): Promise<boolean> {
    if (!isReadOnly((await checkoutStateOf(options)).state, LEDGER)) return await withHistory(options, observe);
    printLines([`vault-hooks: ${vault.messages.move.leftToHooks}`], Deno.stderr);
    return false;
  }
  const isWatched = hasPack(vault, "history") && await startWatching().catch(warn);

  const outcome = move();
  if (!isWatched) return { outcome };
  const { renames, rewrites } = allSteps(outcome);
  const paths = [...renames.flatMap(({ from, to }) => [from, to]), ...rewrites];
  const record = (ledger: Ledger) => recordMove(ledger, words.join(" "), paths, Date.now());
  return { outcome, turn: await withHistory(options, record).catch(warn) };
}

/** The steps of the move that was asked for, and of one that was finished before it. */
function allSteps({ plan, finished }: MoveOutcome): { renames: Move[]; rewrites: string[] } {
  return {
    renames: [...finished?.renames ?? [], ...plan?.renames ?? []],
    rewrites: [...finished?.rewrites ?? [], ...plan?.rewrites ?? []].map(({ path }) => path),
  };
}

function asJson(outcome: MoveOutcome, turn: number | undefined, vault: Vault): object {
  const { plan, finished, changedMeanwhile } = outcome;
  const mentions = plan?.mentions ?? [];
  return {
    moved: [...finished?.renames ?? [], ...plan?.moved ?? []],
    rewritten: [...new Set(allSteps(outcome).rewrites).difference(new Set(changedMeanwhile))],
    mentions: [...new Set(mentions.map(({ file }) => file))],
    mentionLines: mentions,
    changedMeanwhile,
    unreadable: withReasons(plan?.unreadable ?? [], vault.messages),
    turn: turn?.toString(),
  };
}
