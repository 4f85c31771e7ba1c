import { CONFIG_FILE } from "../config/config_file.ts";
import type { CheckerFinding, CheckerVerdict } from "../instructions/checker_verdict.ts";
import { isInstruction } from "../instructions/instruction_files.ts";
import { runChecker } from "../instructions/run_checker.ts";
import { joinReplies, type Reply } from "../protocol/reply.ts";
import { pathKey } from "../system/paths.ts";
import type { Section } from "../text/fit_context.ts";
import { someNames } from "../text/some_names.ts";
import { configNotices, type Vault } from "../vault/open_vault.ts";

/** Runs the checker if the instruction layer has changed, and tells the user of a config that was left bad. */
export async function rulebookAfterChanges(vault: Vault, paths: string[], checker: string | undefined): Promise<Reply> {
  const changedConfig = paths.some((path) => pathKey(path) === pathKey(CONFIG_FILE));
  const configReply = { notices: changedConfig ? configNotices(vault) : [] };
  const instructions = paths.filter((path) => isInstruction(vault, path));
  if (instructions.length === 0) return configReply;
  return joinReplies([configReply, reportVerdict(await runChecker(vault, checker), instructions, vault)]);
}

/** Proves to `doctor` that the checker runs. Its findings are no fault of the hook. */
export async function probeChecker(vault: Vault, checker: string | undefined): Promise<Reply> {
  const { failure } = await runChecker(vault, checker);
  return { notices: failure ? [failure] : [] };
}

function reportVerdict(verdict: CheckerVerdict, paths: string[], vault: Vault): Reply {
  const edited = someNames(paths, 2);
  const isOwn = (finding: CheckerFinding) => paths.some(finding.isAbout);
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
