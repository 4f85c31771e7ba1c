// The git commands that lose work. The guard cannot run git, so it does not know whether there is any to lose.
import type { Command } from "../../shell/command.ts";
import { gitCall } from "../../shell/git_call.ts";
import { type Options, parseOptions } from "../../shell/options.ts";
import { resolveOperand } from "../../shell/resolve_operand.ts";
import { inFolder, isPattern } from "../../shell/words.ts";
import { statOf } from "../../vault/outgoing.ts";
import type { Concern, Surroundings } from "./surroundings.ts";

type Test = (options: Options, args: string[], isPath: (word: string) => boolean) => boolean;

const force: Test = ({ has }) => has("f", "force");
const verbIs = (...verbs: string[]): Test => ({ operands }) => verbs.includes(operands[0]);

const DISCARDS: Record<string, Test> = {
  "reset": ({ has }) => has("hard", "merge"),
  "clean": () => true,
  "checkout": ({ has, operands }, args, isPath) =>
    has("f", "force", "ours", "theirs") || args.slice(0, -1).includes("--") ||
    (!has("b", "B", "orphan") && (operands.length > 1 || operands.some(isPath))),
  "restore": ({ has }) => has("W", "worktree") || !has("S", "staged"),
  "switch": ({ has }) => has("f", "force", "discard-changes"),
  "stash": verbIs("drop", "clear"),
  "rm": ({ has }) => has("f", "force") && !has("cached"),
  "worktree": (...call) => verbIs("remove")(...call) && force(...call),
  "submodule": (...call) => verbIs("deinit", "update")(...call) && force(...call),
  "read-tree": ({ has }) => has("reset") && has("u"),
  "checkout-index": force,
};

const DROPS_COMMITS: Record<string, Test> = {
  "branch": ({ has }) => has("D", "f", "force"),
  "checkout": ({ has, operands }) => has("B") && operands.length > 0,
  "switch": ({ has, operands }) => has("C", "force-create") && operands.length > 1,
  "reflog": verbIs("expire", "delete"),
  "gc": ({ value }) => /^(?:now|all)$/.test(value("prune") ?? ""),
  "prune": () => true,
  "update-ref": ({ has }) => has("d"),
};

const REWRITES: Record<string, Test> = {
  "push": ({ has, operands }) =>
    has("f", "force", "force-with-lease", "mirror", "d", "delete", "prune") ||
    operands.some((ref) => /^[+:]./.test(ref)),
  "filter-branch": () => true,
  "filter-repo": ({ has }) => !has("analyze"),
};

/** The concern about a git command, if it discards uncommitted work, drops commits or rewrites history. */
export function gitRisks({ name, args, cwd }: Command, around: Surroundings): Concern[] {
  if (name !== "git") return [];
  const { say } = around.vault;
  const { verb, rest, folder = "" } = gitCall(args);
  const options = parseOptions(rest, verb === "restore" ? "s source" : "b B e o m exclude push-option message");
  if (options.has("n", "dry-run", "h", "help")) return [];
  const isPath = (word: string) =>
    isPattern(word) || /^[.:]\/?$|\*|\.md$|\/$/.test(word) ||
    statOf(resolveOperand(around.cwd, inFolder(inFolder(cwd, folder || "."), word))) !== undefined;
  const risks: [Record<string, Test>, string][] = [
    [
      DISCARDS,
      say("discards uncommitted work, if there is any", "verwirft nicht committete Arbeit, falls es welche gibt"),
    ],
    [
      DROPS_COMMITS,
      say("drops commits that may exist nowhere else", "verwirft Commits, die es sonst vielleicht nirgends gibt"),
    ],
    [REWRITES, say("rewrites or deletes pushed history", "überschreibt oder löscht gepushte Historie")],
  ];
  return risks.filter(([tests]) => Object.hasOwn(tests, verb) && tests[verb](options, rest, isPath))
    .map(([, what]) => ({ level: "ask", reason: `${what} (git ${verb})` }));
}
