// A user's own checker can only print lines. This is the one place where the product reads sentences.
import { pathKey } from "../system/paths.ts";
import type { Outcome } from "../system/run_program.ts";
import type { Vault } from "../vault/open_vault.ts";
import type { CheckerFinding, CheckerVerdict } from "./checker_verdict.ts";

/** `[word] …`. U+FFFD is what a legacy encoding leaves of the ß in `[groß]`. */
const FINDING = /^\[[\p{L}\p{M}\uFFFD]+\]\s+\S/u;
const MAJOR_FINDING = /^\[(?:groß|gross|major)\]/i;
/** As in `line 12`, `Zeile 12`, `Z. 12` or `a.md:12`. */
const LINE_NUMBER = /(?:\b(?:lines?|zeilen?|z\.) ?|:)\d+/gi;
const CLOSING_LINES = [
  /^Keine der \d+ gelaufenen Prüfungen hat angeschlagen\.$/,
  /^None of the \d+ checks that ran found anything\.$/,
];
/** How Python and Deno report a crash. Both then exit 1, as a checker with findings does. */
const STACK_TRACE = /^(?:Traceback \(most recent call last\)|error: Uncaught)/m;
/** What sh and cmd exit with when the launcher's program is not there. */
const PROGRAM_NOT_FOUND = [127, 9009];
/** What Python and Deno print when their script is not there. */
const SCRIPT_NOT_FOUND = /can't open file|Module not found/;

/** What may stand before a path: a blank, quote or bracket; `./`; or the absolute path of the vault. */
const BEFORE_PATH = /(?:[\s"'`([]|\s\.\/|\s(?:[a-z]:)?\/\S*\/)$/;
const PATH_GOES_ON = /^\.?[\w/-]/;

/** Reads a checker's output. Only exit 0 with the closing line and nothing else to report is clean. */
export function readCheckerText(outcome: Outcome, vault: Vault): CheckerVerdict {
  const printed = linesOf(outcome.stdout);
  const findings = printed.filter((line) => FINDING.test(line)).map(asFinding);
  // On stderr, an English warning is usually the interpreter's own.
  const warnings = [
    ...printed.filter((line) => line.startsWith("ACHTUNG") || line.startsWith("WARNING")),
    ...linesOf(outcome.stderr).filter((line) => line.startsWith("ACHTUNG")),
  ];
  const failure = failureOf(outcome, findings.length + warnings.length > 0, vault);
  return { code: outcome.code, findings, warnings, failure };
}

function failureOf(outcome: Outcome, hasReported: boolean, vault: Vault): string | undefined {
  const say = vault.messages.checker;
  const { code, stdout, stderr } = outcome;
  const lastPrinted = linesOf(stdout).at(-1);
  const lastLine = linesOf(stderr).at(-1) ?? lastPrinted ?? say.noOutput;

  if (outcome.timedOut) return say.timedOut(vault.config.rulebook.timeout_seconds);
  if (PROGRAM_NOT_FOUND.includes(code) || SCRIPT_NOT_FOUND.test(stderr)) return say.missing(code, lastLine);
  const endedWithFindings = code === 1 && hasReported && !STACK_TRACE.test(`${stdout}\n${stderr}`);
  if (code !== 0 && !endedWithFindings) return say.crashed(code, lastLine);
  const hasClosed = CLOSING_LINES.some((pattern) => pattern.test(lastPrinted ?? ""));
  return hasReported || hasClosed ? undefined : say.noClosingLine(lastLine);
}

function asFinding(line: string): CheckerFinding {
  return {
    line,
    isMajor: MAJOR_FINDING.test(line),
    identity: line.replace(LINE_NUMBER, ""),
    mentions: (name) => pathKey(line).includes(pathKey(name)),
    isAbout: (path) => namesFile(line, path),
  };
}

/** Whether a line names the whole path: `CLAUDE.md` is not named by `.claude/CLAUDE.md`. */
function namesFile(line: string, path: string): boolean {
  const around = pathKey(line).split(pathKey(path));
  return around.slice(1).some((after, index) => BEFORE_PATH.test(around[index]) && !PATH_GOES_ON.test(after));
}

function linesOf(text: string): string[] {
  return text.normalize().split("\n").map((line) => line.trim()).filter(Boolean);
}
