// Runs the checker when a change touches the instructions or a file that they import, and reports its findings.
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
  /** Whether the change touches `place`, which is the vault path of a file or folder. */
  affects(place: string): boolean;
}

/** Runs the checker if any of these files, which an edit or the history has named, affects the instructions. */
export function rulebookAfterChanges(vault: Vault, paths: string[], checker: string | undefined): Promise<Reply> {
  const changes = paths.map((path): ChangedPath => ({
    path,
    isGone: isAbsent(vault.root, path),
    affects: (place) => within([place])(path),
  }));
  return runCheckerIfAffected(vault, changes, checker);
}

/** Runs the checker if the instructions have changed. If the config has changed and is invalid, tells the user. */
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

/** Lets `doctor` test that the checker runs. Findings are ignored, since they do not mean that the hook is broken. */
export async function probeChecker(vault: Vault, checker: string | undefined): Promise<Reply> {
  const { failure } = await runChecker(vault, checker);
  return { notices: failure ? [failure] : [] };
}

/**
 * The imports that point to a changed file. A file that a command or skill imports only has to exist, so commands and
 * skills are read only if something was deleted or moved.
 */
async function affectedImports(vault: Vault, changes: ChangedPath[]): Promise<Import[]> {
  const places = changes.some((change) => change.isGone) ? instructionPlaces(vault) : rootFilesAndRuleFolders(vault);
  const imports = await readImports(vault, places);
  return imports.filter(({ path, notLoaded }) =>
    notLoaded?.fault !== "folder" && changes.some((change) => change.affects(path))
  );
}

/**
 * Reports the checker's verdict, starting with the findings about the changed files. Findings about `importers` count
 * among those, because a missing file is reported in the file that imports it.
 */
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
