import { type Messages, reasonOf } from "../messages/mod.ts";
import { nativePath, type Outcome, pathKey, runProgram, WINDOWS, within } from "../system/mod.ts";
import { CHECKER_LAUNCHER, mainCheckout, type Vault } from "../vault/mod.ts";

/** A finding of any checker. */
export interface CheckerFinding {
  line: string;
  isMajor: boolean;
  /** The same for the same fault, though its line in the file has moved. */
  identity: string;
  /** Whether what it finds fault with has a name in it: a link's target, an imported path, a skill. */
  mentions(name: string): boolean;
  /** Whether it is about the file at a vault path, or one in that folder. */
  isAbout(path: string): boolean;
}

/** What a run of the checker came to. With no findings, no warnings and no failure, all is well. */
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
  /** Stays the same while the fault does, in any line and language. Only good for comparing. */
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

/** With this variable set, the launcher of the built-in checker has it print JSON. A user's own checker ignores it. */
export const ASK_FOR_JSON = "VAULT_HOOKS_JSON";

/** Runs the vault's launcher of the checker, or the program that a hook was given in its place. It never throws. */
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

/** A finding as a line. Other programs read these lines, so their form is fixed. */
export function findingLine(finding: Finding, messages: Messages): string {
  return `[${messages.checker.severity[finding.severity]}] ${finding.file} — ${finding.message}`;
}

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
function readCheckerText(outcome: Outcome, vault: Vault): CheckerVerdict {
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
