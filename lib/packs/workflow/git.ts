import { type Outcome, runIfInstalled, runProgram } from "../../system/run_program.ts";
import { statOf } from "../../vault/outgoing.ts";

/** The git repository that a vault is, or lies in. Paths are the vault's. */
export interface Repository {
  /** Runs git in the vault. `paths` reach it on stdin as plain text, however many and however named. */
  run(args: string[], options?: { paths?: string[]; stdin?: string }): Promise<Outcome>;
  /** The uncommitted files that are not ignored, with git's two letters for index and work tree. */
  status(path?: string): Promise<Map<string, string>>;
  /** The files of the commits since a time. */
  committedSince(time: number): Promise<string[]>;
  /** Whether a merge, rebase or the like is under way, the head is detached, or another git holds the lock. */
  isBusy(): Promise<boolean>;
}

const UNDER_WAY = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"];

/** The vault's repository, or undefined if it has none or there is no git. That is normal. */
export async function openRepository(root: string): Promise<Repository | undefined> {
  const options = { cwd: root, env: { LANGUAGE: "en", GIT_TERMINAL_PROMPT: "0" } };
  const run: Repository["run"] = (args, { paths, stdin = paths?.join("\0") } = {}) =>
    runProgram("git", [
      "--no-optional-locks",
      ...args,
      ...paths ? ["--pathspec-from-file=-", "--pathspec-file-nul"] : [],
    ], {
      ...options,
      stdin: paths ? paths.map(literal).join("\0") : stdin,
    });
  const found = await runIfInstalled("git", ["rev-parse", "--absolute-git-dir", "--show-prefix"], options);
  if (!found || /not a git repository/i.test(found.stderr)) return undefined;
  const [folder, prefix] = outputOf(found).split("\n");
  return {
    run,
    async status(path = ""): Promise<Map<string, string>> {
      const entries = outputOf(
        await run(["status", "--porcelain", "-z", "-uall", "--no-renames", "--", path ? literal(path) : "."]),
      );
      return new Map(
        entries.split("\0").filter(Boolean).map((entry) => [entry.slice(3 + prefix.length), entry.slice(0, 2)]),
      );
    },
    async committedSince(time): Promise<string[]> {
      const since = `--since=${new Date(time).toISOString()}`;
      const log = await run([
        "log",
        "--ignore-missing",
        since,
        "--name-only",
        "--relative",
        "-z",
        "--format=",
        "HEAD",
        "--",
        ".",
      ]);
      return outputOf(log).split("\0").filter(Boolean);
    },
    async isBusy(): Promise<boolean> {
      if (["index.lock", "rebase-merge", "rebase-apply"].some((name) => statOf(`${folder}/${name}`))) return true;
      // Asked of git, because its folder may lie outside what the hook can read.
      const [head, refs] = await Promise.all([
        run(["symbolic-ref", "--quiet", "HEAD"]),
        run(["cat-file", "--batch-check"], { stdin: `${UNDER_WAY.join("\n")}\n` }),
      ]);
      return head.code !== 0 || / commit /.test(refs.stdout);
    },
  };
}

/** A path as a pathspec in which no character is special. */
export function literal(path: string): string {
  return `:(literal)${path}`;
}

/** What git printed. Throws if it failed. */
function outputOf(outcome: Outcome): string {
  if (outcome.code !== 0) throw new Error(`git: ${complaintOf(outcome)}`);
  return outcome.stdout;
}

/** Why git failed, in one line. */
export function complaintOf({ timedOut, stdout, stderr, code }: Outcome): string {
  return timedOut
    ? "it took too long"
    : (stderr.trim() || stdout.trim()).replace(/\s+/g, " ").slice(0, 300) || `exit ${code}`;
}
