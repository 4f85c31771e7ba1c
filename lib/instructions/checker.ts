// Runs the rulebook's checker as a program and reads its verdict. The built-in checker answers in JSON. A user's own
// checker can only print lines, which makes this the one place where we have to parse sentences.
import { type Messages, reasonOf } from "../messages/mod.ts";
import { nativePath, type Outcome, pathKey, runProgram, WINDOWS, within } from "../system/mod.ts";
import { CHECKER_LAUNCHER, mainCheckout, type Vault } from "../vault/mod.ts";

/** A finding of any checker. */
export interface CheckerFinding {
  line: string;
  isMajor: boolean;
  /** Stays the same when an edit moves the fault to another line. */
  identity: string;
  /** Whether `name` occurs in the finding's subject: a link's target, an imported path or a skill's name. */
  mentions(name: string): boolean;
  /** Whether the finding is about the file at a vault path, or about a file in that folder. */
  isAbout(path: string): boolean;
}

/** The result of running any checker. All is well if there are no findings, no warnings and no failure. */
export interface CheckerVerdict {
  code: number;
  findings: CheckerFinding[];
  /** The lines about checks that could not run. */
  warnings: string[];
  /** Why the run cannot be trusted. */
  failure?: string;
}

/** Something that the built-in checker found. */
export interface Finding {
  severity: "minor" | "major";
  check: string;
  file: string;
  message: string;
  /** Identifies the fault, whatever its line number and the message's language. Only meant for comparing. */
  identity: string;
  /** The link's target or the imported path, as written, or the name of the skill or agent. */
  subject?: string;
}

/** The result of the built-in checker. */
export interface RulebookResult {
  /** How many checks ran to their end. */
  checks: number;
  findings: Finding[];
  /** What could not be checked. */
  warnings: string[];
}

/** An environment variable that makes the built-in checker's launcher ask for JSON. A user's own checker ignores it. */
export const ASK_FOR_JSON = "VAULT_HOOKS_JSON";

/** Runs `program`, or by default the vault's launcher of the built-in checker. Never throws. */
export async function runChecker(vault: Vault, program: string | undefined): Promise<CheckerVerdict> {
  const { root, config, messages } = vault;
  const checker = nativePath(program ?? `${mainCheckout(vault).root}/${CHECKER_LAUNCHER}${WINDOWS ? ".cmd" : ""}`);
  // cmd.exe would expand a % in the root's path.
  const rootArgument = checker.endsWith(".cmd") && root.includes("%") ? "." : nativePath(root);
  const options = { cwd: root, timeoutMs: config.rulebook.timeout_seconds * 1000, env: { [ASK_FOR_JSON]: "1" } };

  let outcome: Outcome;
  try {
    outcome = await runProgram(checker, ["--vault", rootArgument], options);
  } catch (error) {
    return { code: -1, findings: [], warnings: [], failure: messages.checker.cannotStart(reasonOf(error, messages)) };
  }
  const result = builtInResult(outcome);
  return result ? verdictOf(result, outcome.code, messages) : readCheckerText(outcome, vault);
}

/** The built-in checker's JSON. Undefined if the program crashed or printed anything else. */
function builtInResult(outcome: Outcome): RulebookResult | undefined {
  if (outcome.code !== 0 && outcome.code !== 1) return undefined;
  try {
    const result = JSON.parse(outcome.stdout);
    return Array.isArray(result.findings) && Array.isArray(result.warnings) ? result : undefined;
  } catch {
    return undefined;
  }
}

function verdictOf(result: RulebookResult, code: number, messages: Messages): CheckerVerdict {
  const findings = result.findings.map((finding): CheckerFinding => ({
    line: findingLine(finding, messages),
    isMajor: finding.severity === "major",
    identity: finding.identity,
    mentions: (name) => pathKey(finding.subject ?? "").includes(pathKey(name)),
    isAbout: (path) => within([path])(finding.file),
  }));
  return { code, findings, warnings: result.warnings.map(messages.checker.warning) };
}

/** Formats a finding as `[major] file — message`. Other programs read these lines, so their form is fixed. */
export function findingLine(finding: Finding, messages: Messages): string {
  return `[${messages.checker.severity[finding.severity]}] ${finding.file} — ${finding.message}`;
}

/**
 * A finding starts with its severity, as in `[major] …`. U+FFFD is what a legacy encoding leaves of the ß in `[groß]`.
 */
const FINDING = /^\[[\p{L}\p{M}\uFFFD]+\]\s+\S/u;
const MAJOR_FINDING = /^\[(?:groß|gross|major)\]/i;
/** As in `line 12`, `Zeile 12`, `Z. 12` or `a.md:12`. */
const LINE_NUMBER = /(?:\b(?:lines?|zeilen?|z\.) ?|:)\d+/gi;
/** What a checker prints last if it has found nothing. */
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

/** What may come before a path in a finding: a space, quote or bracket; `./`; or the vault's absolute path. */
const BEFORE_PATH = /(?:[\s"'`([]|\s\.\/|\s(?:[a-z]:)?\/\S*\/)$/;
const PATH_GOES_ON = /^\.?[\w/-]/;

/**
 * Reads the lines of a user's own checker. A run is clean only if it exits 0, reports nothing and prints a closing
 * line.
 */
function readCheckerText(outcome: Outcome, vault: Vault): CheckerVerdict {
  const printed = linesOf(outcome.stdout);
  const findings = printed.filter((line) => FINDING.test(line)).map(asFinding);
  // Ignore "WARNING" on stderr, where it usually comes from the interpreter and not from the checker.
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
