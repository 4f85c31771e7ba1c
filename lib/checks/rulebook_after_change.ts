import { CONFIG_FILE } from "../config/config_file.ts";
import type { CheckerFinding, CheckerVerdict } from "../instructions/checker_verdict.ts";
import { instructionPlaces, standingPlaces } from "../instructions/instruction_files.ts";
import { opensAsSpelled } from "../instructions/path_finder.ts";
import { readImports } from "../instructions/read_imports.ts";
import type { Import } from "../instructions/resolve_import.ts";
import { runChecker } from "../instructions/run_checker.ts";
import { joinReplies, type Reply } from "../protocol/reply.ts";
import { within } from "../system/paths.ts";
import type { Section } from "../text/fit_context.ts";
import { someNames } from "../text/some_names.ts";
import { configNotices, type Vault } from "../vault/open_vault.ts";

/** Something in the vault that a call has changed. */
export interface Touch {
  /** A vault path, or a pattern as a shell spells it. */
  path: string;
  /** It was deleted or moved. */
  isGone: boolean;
  /** Whether it changes the file at a vault path, or something in that folder. */
  reaches(place: string): boolean;
}

/** Runs the checker if one of some changed files belongs to the instruction layer or is imported by it. */
export function rulebookAfterChanges(vault: Vault, paths: string[], checker: string | undefined): Promise<Reply> {
  const touches = paths.map((path): Touch => ({
    path,
    isGone: !opensAsSpelled(vault.root, path),
    reaches: (place) => within([place])(path),
  }));
  return rulebookAfterTouches(vault, touches, checker);
}

/** Runs the checker if the instructions have changed, and tells the user of a config that was left bad. */
export async function rulebookAfterTouches(
  vault: Vault,
  touches: Touch[],
  checker: string | undefined,
): Promise<Reply> {
  if (touches.length === 0) return {};
  const changedConfig = touches.some((touch) => touch.reaches(CONFIG_FILE));
  const configReply = { notices: changedConfig ? configNotices(vault) : [] };

  const imports = await importsReached(vault, touches);
  const places = [...instructionPlaces(vault), ...imports.map((found) => found.path)];
  const changed = new Set(touches.filter((touch) => places.some(touch.reaches)).map((touch) => touch.path));
  if (changed.size === 0) return configReply;

  const importers = imports.map((found) => found.from);
  return joinReplies([configReply, reportVerdict(await runChecker(vault, checker), [...changed], importers, vault)]);
}

/** Proves to `doctor` that the checker runs. Its findings are no fault of the hook. */
export async function probeChecker(vault: Vault, checker: string | undefined): Promise<Reply> {
  const { failure } = await runChecker(vault, checker);
  return { notices: failure ? [failure] : [] };
}

/** Of a file that a command or skill names, only its presence is checked. That spares an edit from reading them all. */
async function importsReached(vault: Vault, touches: Touch[]): Promise<Import[]> {
  const places = touches.some((touch) => touch.isGone) ? instructionPlaces(vault) : standingPlaces(vault);
  const imports = await readImports(vault, places);
  return imports.filter(({ path, slip }) => slip?.fault !== "folder" && touches.some((touch) => touch.reaches(path)));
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
