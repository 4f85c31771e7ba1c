import { runChecker } from "../../instructions/run_checker.ts";
import type { Reply } from "../../protocol/reply.ts";
import { pathKey } from "../../system/paths.ts";
import type { Section } from "../../text/fit_context.ts";
import type { Vault } from "../../vault/open_vault.ts";

/** Runs the checker after an edit of the instruction file `edited`, and reports what it says. */
export async function rulebookAfterEdit(vault: Vault, edited: string): Promise<Reply> {
  const { say, config } = vault;
  const { code, findings, warnings, failure } = await runChecker(vault);
  const own = findings.filter((line) => namesFile(line, edited));
  const others = findings.filter((line) => !namesFile(line, edited));
  const onlyOwn = config.rulebook.report === "file";
  const lines = [...own, ...warnings, ...onlyOwn ? [] : others];
  const context: Section[] = [];
  const notices: string[] = [];
  if (failure) {
    const head = say(
      `The rulebook was NOT checked after the edit of ${edited}: ${failure}. Run \`vault-hooks doctor\`.`,
      `Das Regelwerk wurde nach der Änderung an ${edited} NICHT geprüft: ${failure}. Bitte \`vault-hooks doctor\` ausführen.`,
    );
    context.push({ head });
    notices.push(head);
  }
  if (lines.length > 0) {
    const count = findings.length + warnings.length;
    const summary = say(
      `Rulebook check after ${edited}: Exit ${code}, ${count} finding line(s)`,
      `Regelwerk-Prüfung nach ${edited}: Exit ${code}, ${count} Befundzeile(n)`,
    );
    const advice = say(
      "Fix what your edit caused; tell the user of the rest.",
      "Behebe, was deine Änderung verursacht hat; nenne dem Nutzer den Rest.",
    );
    context.push({ head: `${summary}. ${advice}`, lines });
    if (!failure) notices.push(`${summary}: ${lines[0]}`);
    if (onlyOwn && others.length > 0) {
      context.push({
        head: say(
          `${others.length} more in other files: \`vault-hooks rulebook\` lists them.`,
          `${others.length} weitere in anderen Dateien: \`vault-hooks rulebook\` zeigt sie.`,
        ),
      });
    }
  }
  return { context, notices };
}

/** Proves to `doctor` that the checker runs. Its findings are no fault of the hook. */
export async function probeChecker(vault: Vault): Promise<Reply> {
  const { failure } = await runChecker(vault);
  return { notices: failure ? [failure] : [] };
}

/** Whether a line names the whole path: `CLAUDE.md` is not named by `.claude/CLAUDE.md`. */
function namesFile(line: string, path: string): boolean {
  const parts = pathKey(line).split(pathKey(path));
  return parts.slice(1).some((after, index) => {
    const before = parts[index];
    return /(?:[\s"'`([]|\s\.\/|\s(?:[a-z]:)?\/\S*\/)$/.test(before) && !/^\.?[\w/-]/.test(after);
  });
}
