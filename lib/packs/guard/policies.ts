// The policies that the config turns on.
import type { Command, FileEffect } from "../../shell/command.ts";
import { gitCall } from "../../shell/git_call.ts";
import { parseOptions } from "../../shell/options.ts";
import { inFolder, isLiteral, spell, withoutFilter } from "../../shell/words.ts";
import { matchGlobs } from "../../system/match_globs.ts";
import { findPath } from "../../vault/find_path.ts";
import { statOf } from "../../vault/outgoing.ts";
import { locate, type Place } from "./locate.ts";
import type { Concern, Surroundings } from "./surroundings.ts";

const INSTALL = new RegExp(`^(?:${
  [
    "(?:npm|pnpm|yarn|bun|deno) (?:global )?(?:install|i|add|ci)",
    "yarn$",
    String.raw`(?:py(?:thon[\d.]*)? |uv )?pip[\d.x]* install`,
    "(?:uv|poetry|cargo|apk|composer) (?:tool )?(?:add|install|require)",
    "(?:apt|apt-get|dnf|yum|brew|winget|choco|scoop|snap|gem|go|conda|mamba|micromamba) install",
    "install-(?:module|package|script)",
  ].join("|")
})(?: |$)`);

/** The concerns about a change to one path. */
export function pathPolicies(
  { action, isTarget }: FileEffect,
  { zone, path }: Place,
  { vault }: Surroundings,
): Concern[] {
  const { root, say, config: { guard: { root_files, edit_only } } } = vault;
  const reasons: string[] = [];
  const creates = (action === "write" || action === "replace") && zone === "vault" &&
    (isTarget ? /.\.\w+$/.test(withoutFilter(path)) : isLiteral(path));
  if (root_files && creates && /^[^/]+$/.test(path) && !findPath(root, path) && !matchGlobs(root_files)(path)) {
    reasons.push(say(
      `creates ${spell(path)} in the vault's root, where only these may be: ${
        root_files.join(", ")
      }. Put it in a folder`,
      `legt ${spell(path)} im Vault-Stamm an, wo nur dies liegen darf: ${
        root_files.join(", ")
      }. Lege es in einen Ordner`,
    ));
  }
  // Writing "to a folder" is the half of a copy that the path within it covers.
  const isFolder = () => action === "write" && statOf(`${root}/${path}`)?.isDirectory;
  const applies = zone === "vault" || (zone === "outside" && !/^\/dev\//.test(path));
  if (edit_only.length > 0 && applies && !(zone === "vault" && (matchGlobs(edit_only)(spell(path)) || isFolder()))) {
    reasons.push(say(
      `changes ${spell(path)}, but edits are allowed only under ${edit_only.join(", ")}`,
      `ändert ${spell(path)}, aber Änderungen sind nur unter ${edit_only.join(", ")} erlaubt`,
    ));
  }
  return reasons.map((reason) => ({ level: "deny", reason, path }));
}

/** The concerns about a command as such. */
export function commandPolicies(command: Command, around: Surroundings): Concern[] {
  const { say, config: { guard } } = around.vault;
  const concerns: Concern[] = [];
  const words = [command.name, ...command.args].map((word) => word.toLowerCase());
  for (const { command: banned, reason, instead } of guard.forbid) {
    if (!isCallOf(command, banned)) continue;
    const parts = [
      say(`runs \`${banned}\`, which is forbidden here`, `nutzt \`${banned}\`, das hier verboten ist`),
      reason,
      instead && `${say("Instead", "Stattdessen")}: ${instead}`,
    ];
    concerns.push({ level: "deny", reason: parts.filter(Boolean).join(". ") });
  }
  if (
    guard.ask_installs && !words.includes("--dry-run") &&
    INSTALL.test(words.filter((word) => !word.startsWith("-")).join(" "))
  ) {
    concerns.push({
      level: "ask",
      reason: `${say("installs packages", "installiert Pakete")} (${spell(words.join(" "))})`,
    });
  }
  if (
    guard.search_advice && searchRoots(command).some((path) => locate(inFolder(command.cwd, path), around).path === "")
  ) {
    const reason = say(
      "searches the whole vault, with .git and .obsidian. Name a folder, or use `rg -t md`, which skips them",
      "durchsucht den ganzen Vault samt .git und .obsidian. Nenne einen Ordner oder nutze `rg -t md`",
    );
    concerns.push({ level: "advise", reason });
  }
  return concerns;
}

/** Whether a command is the program with these first operands, and these options anywhere. */
function isCallOf({ name, args }: Command, call: string): boolean {
  const [program, ...wanted] = call.trim().split(/\s+/);
  // PowerShell's `sleep` is Start-Sleep.
  if (program.toLowerCase().replace(/^start-/, "") !== name.replace(/^start-/, "")) return false;
  const { verb, rest } = gitCall(args);
  const operands = (name === "git" ? [verb, ...rest] : args).filter((word) => !word.startsWith("-"));
  return wanted.every((word) => word.startsWith("-") ? args.includes(word) : operands.shift() === word);
}

function searchRoots({ name, args }: Command): string[] {
  if (name === "find") {
    return args.length === 0 || args.includes("-maxdepth") ? [] : [args[0].startsWith("-") ? "." : args[0]];
  }
  const { operands, has } = parseOptions(args, "e f m A B C include exclude exclude-dir");
  if (name !== "grep" || !has("r", "R", "recursive")) return [];
  const paths = operands.slice(has("e", "f") ? 0 : 1);
  return paths.length > 0 ? paths : ["."];
}
