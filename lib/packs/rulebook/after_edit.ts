import { CONFIG_FILE } from "../../config/load_config.ts";
import type { CheckerVerdict } from "../../instructions/checker_verdict.ts";
import { isInstruction } from "../../instructions/instruction_files.ts";
import { runChecker } from "../../instructions/run_checker.ts";
import type { EventOf } from "../../protocol/event.ts";
import type { Reply } from "../../protocol/reply.ts";
import type { HookCall } from "../../protocol/run_hook.ts";
import { pathKey } from "../../system/paths.ts";
import type { Section } from "../../text/fit_context.ts";
import { configNotices, type Vault } from "../../vault/open_vault.ts";
import { vaultPath } from "../../vault/vault_path.ts";

/** Runs the checker after an edit of the instruction layer, and tells the user of a config that an edit left bad. */
export async function rulebookAfterCall({ event, vault, options }: HookCall<EventOf<"afterTool">>): Promise<Reply> {
  const files = event.call.kind === "edit" ? event.call.files : [];
  const paths = files.flatMap((file) => vaultPath(vault, file.path) ?? []);
  if (paths.some((path) => pathKey(path) === pathKey(CONFIG_FILE))) return { notices: configNotices(vault) };

  const edited = paths.find((path) => isInstruction(vault, path));
  return edited ? reportVerdict(await runChecker(vault, options.checker), edited, vault) : {};
}

/** Proves to `doctor` that the checker runs. Its findings are no fault of the hook. */
export async function probeChecker({ vault, options }: HookCall): Promise<Reply> {
  const { failure } = await runChecker(vault, options.checker);
  return { notices: failure ? [failure] : [] };
}

function reportVerdict(verdict: CheckerVerdict, edited: string, vault: Vault): Reply {
  const say = vault.messages.checker;
  const context: Section[] = [];
  const notices: string[] = [];
  if (verdict.failure) {
    const head = say.notChecked(edited, verdict.failure);
    context.push({ head });
    notices.push(head);
  }

  const own = verdict.findings.filter((finding) => finding.isAbout(edited)).map((finding) => finding.line);
  const others = verdict.findings.filter((finding) => !finding.isAbout(edited)).map((finding) => finding.line);
  const listsOthers = vault.config.rulebook.report === "all";
  const lines = [...own, ...verdict.warnings, ...listsOthers ? others : []];
  if (lines.length === 0) return { context, notices };

  const summary = say.summary(edited, verdict.code, verdict.findings.length + verdict.warnings.length);
  context.push({ head: `${summary}. ${say.advice}`, lines });
  if (!listsOthers && others.length > 0) context.push({ head: say.moreElsewhere(others.length) });
  if (!verdict.failure) notices.push(`${summary}: ${lines[0]}`);
  return { context, notices };
}
