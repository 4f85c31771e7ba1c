// The check of `@path` imports.
import {
  type Import,
  isAgentsFile,
  isAutoLoaded,
  isKnownToClaude,
  isLoadable,
  isReadOnDemand,
  roleOf,
} from "../../../instructions/mod.ts";
import type { Vault } from "../../../vault/mod.ts";
import { type CheckResult, hasText, type Instructions, type Problem } from "../read_instructions.ts";

/** The longest chain of imports that the client follows. */
const MAX_IMPORT_DEPTH = 4;

/** Finds `@` imports that the client does not load, and imports that lead back to where they began. */
export function checkImports(instructions: Instructions): CheckResult {
  const { vault, imports } = instructions;
  const say = vault.messages.rulebook;
  const { loaded, tooDeep } = loadSession(instructions);
  const problems: Problem[] = [];

  for (const found of imports) {
    const { from, line, written, notLoaded } = found;
    if (!found.exists) problems.push(problemOf(found, "dead", "major", say.deadImport(line, written)));

    // In a subagent's file, a path is never imported. It is only a hint to that agent.
    if (!notLoaded || loaded.has(found.path) || roleOf(vault, from) === "agent") continue;
    const message = say.importNotLoaded(line, written, say.importFaults[notLoaded.fault](notLoaded.correctPath));
    problems.push(problemOf(found, notLoaded.fault, severityIfNotLoaded(vault, found), message));
  }
  for (const found of tooDeep) {
    problems.push(problemOf(found, "deep", "major", say.importTooDeep(found.line, found.written, MAX_IMPORT_DEPTH)));
  }
  for (const { closedBy, files } of findCircles(imports.filter(isLoadable))) {
    problems.push(problemOf(closedBy, "circular", "minor", say.circularImport(closedBy.line, closedBy.written, files)));
  }
  return { problems };
}

function problemOf(found: Import, fault: string, severity: Problem["severity"], message: string): Problem {
  return { severity, file: found.from, fault, subject: found.written, message };
}

/** Minor if the writer may only have meant to name something, or if the agent is about to open the file anyway. */
function severityIfNotLoaded(vault: Vault, { from, written, notLoaded }: Import): Problem["severity"] {
  const mayBeName = notLoaded?.fault === "extension" && !written.includes("/");
  return mayBeName || notLoaded?.fault === "folder" || isReadOnDemand(roleOf(vault, from)) ? "minor" : "major";
}

/** What the client loads into a session by itself. */
interface SessionFiles {
  loaded: Set<string>;
  /** The imports that are cut off because their chain is too long, unless their file is loaded some other way. */
  tooDeep: Import[];
}

/** Follows the imports as the client does: depth first, and each file once, even if a shorter chain leads to it later. */
function loadSession({ files, imports }: Instructions): SessionFiles {
  const importsByFile = Map.groupBy(imports.filter(isLoadable), (found) => found.from);
  const loaded = new Set<string>();
  const cutOff: Import[] = [];

  function load(path: string, depth: number): void {
    if (loaded.has(path)) return;
    loaded.add(path);
    for (const next of importsByFile.get(path) ?? []) {
      if (depth < MAX_IMPORT_DEPTH) load(next.path, depth + 1);
      else cutOff.push(next);
    }
  }

  const roots = files.filter((file) => file.role === "root" && isKnownToClaude(file.path));
  const claudeFiles = roots.filter((file) => !isAgentsFile(file.path));
  const rules = files.filter((file) => isAutoLoaded(file.path));
  for (const { path } of [...claudeFiles.some(hasText) ? claudeFiles : roots, ...rules]) load(path, 0);
  return { loaded, tooDeep: cutOff.filter((found) => !loaded.has(found.path)) };
}

/** A circle of imports. `files` starts and ends with the same file: a.md, b.md, a.md. */
interface Circle {
  closedBy: Import;
  files: string[];
}

function findCircles(imports: Import[]): Circle[] {
  const importsByFile = Map.groupBy(imports, (found) => found.from);

  const circles: Circle[] = [];
  const visited = new Set<string>();
  const chain: string[] = [];
  function visit(file: string): void {
    if (visited.has(file)) return;
    visited.add(file);

    chain.push(file);
    for (const next of importsByFile.get(file) ?? []) {
      const start = chain.indexOf(next.path);
      if (start < 0) visit(next.path);
      else circles.push({ closedBy: next, files: [...chain.slice(start), next.path] });
    }
    chain.pop();
  }

  for (const file of importsByFile.keys()) visit(file);
  return circles;
}
