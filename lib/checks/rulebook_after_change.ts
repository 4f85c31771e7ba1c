import { CONFIG_FILE } from "../config/mod.ts";
import {
  type CheckerFinding,
  type CheckerVerdict,
  type Import,
  instructionPlaces,
  isAbsent,
  readImports,
  rootFilesAndRuleFolders,
  runChecker,
} from "../instructions/mod.ts";
import { joinReplies, type Reply } from "../protocol/mod.ts";
import { within } from "../system/mod.ts";
import { type Section, someNames } from "../text/mod.ts";
import { configNotices, type Vault } from "../vault/mod.ts";

/** Something in the vault that a call has changed. */
export interface ChangedPath {
  /** A vault path, or a pattern as a shell spells it. */
  path: string;
  /** It was deleted or moved. */
  isGone: boolean;
  /** Whether it changes the file at a vault path, or something in that folder. */
  affects(place: string): boolean;
}

/** For files that an edit or the history names: runs the checker if one of them affects the instructions. */
export function rulebookAfterChanges(vault: Vault, paths: string[], checker: string | undefined): Promise<Reply> {
  const changes = paths.map((path): ChangedPath => ({
    path,
    isGone: isAbsent(vault.root, path),
    affects: (place) => within([place])(path),
  }));
  return runCheckerIfAffected(vault, changes, checker);
}

/** Runs the checker if the instructions have changed, and tells the user of a config that was left bad. */
export async function runCheckerIfAffected(
  vault: Vault,
  changes: ChangedPath[],
  checker: string | undefined,
): Promise<Reply> {
  if (changes.length === 0) return {};
  const changedConfig = changes.some((change) => change.affects(CONFIG_FILE));
  const configReply = { notices: changedConfig ? configNotices(vault) : [] };

  const imports = await affectedImports(vault, changes);
  const places = [...instructionPlaces(vault), ...imports.map((found) => found.path)];
  const edited = new Set(changes.filter((change) => places.some(change.affects)).map((change) => change.path));
  if (edited.size === 0) return configReply;

  const importers = imports.map((found) => found.from);
  return joinReplies([configReply, reportVerdict(await runChecker(vault, checker), [...edited], importers, vault)]);
}

/** Proves to `doctor` that the checker runs. Its findings are no fault of the hook. */
export async function probeChecker(vault: Vault, checker: string | undefined): Promise<Reply> {
  const { failure } = await runChecker(vault, checker);
  return { notices: failure ? [failure] : [] };
}

/** Of a file that a command or skill names, only its presence is checked. That spares an edit from reading them all. */
async function affectedImports(vault: Vault, changes: ChangedPath[]): Promise<Import[]> {
  const places = changes.some((change) => change.isGone) ? instructionPlaces(vault) : rootFilesAndRuleFolders(vault);
  const imports = await readImports(vault, places);
  return imports.filter(({ path, notLoaded }) =>
    notLoaded?.fault !== "folder" && changes.some((change) => change.affects(path))
  );
}

/** The finding about a file that is gone stands in the one that imports it, so that counts as the call's own too. */
function reportVerdict(verdict: CheckerVerdict, paths: string[], importers: string[], vault: Vault): Reply {
  const edited = someNames(paths, 2);
  const isOwn = (finding: CheckerFinding) => paths.some(finding.isAbout) || importers.some(finding.isAbout);
  const say = vault.messages.checker;
  const context: Section[] = [];
  const notices: string[] = [];
  if (verdict.failure) {
    const head = say.notChecked(edited, verdict.failure);
    context.push({ head });
    notices.push(head);
  }

  const own = verdict.findings.filter(isOwn).map((finding) => finding.line);
  const others = verdict.findings.filter((finding) => !isOwn(finding)).map((finding) => finding.line);
  const listsOthers = vault.config.rulebook.report === "all";
  const lines = [...own, ...verdict.warnings, ...listsOthers ? others : []];
  if (lines.length === 0) return { context, notices };

  const summary = say.summary(edited, verdict.code, verdict.findings.length + verdict.warnings.length);
  context.push({ head: `${summary}. ${say.advice}`, lines });
  if (!listsOthers && others.length > 0) context.push({ head: say.moreElsewhere(others.length) });
  if (!verdict.failure) notices.push(`${summary}: ${lines[0]}`);
  return { context, notices };
}
