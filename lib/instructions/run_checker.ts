import { reasonOf } from "../system/files.ts";
import { CHECKER_LAUNCHER, nativePath } from "../system/paths.ts";
import { type Outcome, runProgram } from "../system/run_program.ts";
import { argument } from "../system/stdio.ts";
import type { Vault } from "../vault/open_vault.ts";

/** What a run of the checker came to. With no lines and no failure, all is well. */
export interface Verdict {
  code: number;
  /** The `[word] …` lines. */
  findings: string[];
  /** The lines about checks that could not run. */
  warnings: string[];
  /** Why the run cannot be trusted. */
  failure?: string;
}

const FINDING = /^\[[\p{L}\p{M}\uFFFD]+\]\s+\S/u;
const WARNING = /^(?:ACHTUNG|WARNING)/;
const CLOSING =
  /^(?:Keine der \d+ gelaufenen Prüfungen hat angeschlagen|None of the \d+ checks that ran found anything)\.$/;
const TRACE = /^(?:Traceback \(most recent call last\)|error: Uncaught)/m;
/** What sh and cmd exit with when the launcher's program is not there. */
const NOT_FOUND = [127, 9009];

/** Runs the checker that the hook was given with `--checker`, or else the vault's launcher. */
export async function runChecker(vault: Vault): Promise<Verdict> {
  const { root, config, say } = vault;
  const launcher = `${root}/${CHECKER_LAUNCHER}${Deno.build.os === "windows" ? ".cmd" : ""}`;
  const checker = nativePath(argument("checker") ?? launcher);
  try {
    const timeoutMs = config.rulebook.timeout_seconds * 1000;
    // cmd.exe would expand a % in the root's path.
    const args = ["--vault", checker.endsWith(".cmd") && root.includes("%") ? "." : nativePath(root)];
    return judge(await runProgram(checker, args, { cwd: root, timeoutMs }), vault);
  } catch (error) {
    const failure = say("the checker is missing or may not be started", "der Prüfer fehlt oder darf nicht starten");
    return { code: -1, findings: [], warnings: [], failure: `${failure} (${reasonOf(error)})` };
  }
}

/** Reads a checker's output. Only exit 0 with the closing line and nothing else to report is clean. */
function judge({ code, timedOut, stdout, stderr }: Outcome, { say, config }: Vault): Verdict {
  const linesOf = (text: string) => text.normalize().split("\n").map((line) => line.trim()).filter(Boolean);
  const [out, errors] = [linesOf(stdout), linesOf(stderr)];
  const findings = out.filter((line) => FINDING.test(line));
  const warnings = [...out, ...errors].filter((line) => WARNING.test(line) && (out.includes(line) || line[0] === "A"));
  const last = errors.at(-1) ?? out.at(-1) ?? say("no output", "keine Ausgabe");
  const reported = findings.length + warnings.length > 0;
  const seconds = config.rulebook.timeout_seconds;
  let failure: string | undefined;
  if (timedOut) {
    failure = say(
      `the checker timed out and was killed after ${seconds} s`,
      `der Prüfer hing und wurde nach ${seconds} s abgebrochen`,
    );
  } else if (NOT_FOUND.includes(code) || /can't open file|Module not found/.test(stderr)) {
    failure = `${say("the checker is missing", "der Prüfer fehlt")} (Exit ${code}: ${last})`;
  } else if (code !== 0 && (code !== 1 || !reported || TRACE.test(`${stdout}\n${stderr}`))) {
    failure = `${say("the checker crashed", "der Prüfer ist abgestürzt")} (Exit ${code}: ${last})`;
  } else if (!reported && !CLOSING.test(out.at(-1) ?? "")) {
    failure = `${
      say("the checker ended without its closing line", "der Prüfer endete ohne seine Schlusszeile")
    } (Exit 0: ${last})`;
  }
  return { code, findings, warnings, failure };
}
