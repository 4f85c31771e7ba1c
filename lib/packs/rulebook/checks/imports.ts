import type { CheckResult, Problem } from "../check.ts";
import type { Import } from "../follow_imports.ts";
import type { Instructions } from "../read_instructions.ts";

/** The import that closes a circle, and the files of the circle from its start to its start. */
interface Circle {
  closedBy: Import;
  files: string[];
}

/** Finds `@` imports of files that are not there, and imports that lead back to where they began. */
export function checkImports({ vault, imports }: Instructions): CheckResult {
  const say = vault.messages.rulebook;
  const problems: Problem[] = [];

  for (const { from, line, written } of imports.filter((found) => !found.to)) {
    const message = say.deadImport(line, written);
    problems.push({ severity: "major", file: from, fault: "dead", subject: written, message });
  }
  for (const { closedBy, files } of findCircles(imports)) {
    const message = say.circularImport(closedBy.line, closedBy.written, files);
    problems.push({ severity: "minor", file: closedBy.from, fault: "circular", subject: closedBy.written, message });
  }
  return { problems };
}

function findCircles(imports: Import[]): Circle[] {
  const importsByFile = new Map<string, Import[]>(imports.map((found) => [found.from, []]));
  for (const found of imports) importsByFile.get(found.from)?.push(found);

  const circles: Circle[] = [];
  const visited = new Set<string>();
  const chain: string[] = [];
  function visit(file: string): void {
    if (visited.has(file)) return;
    visited.add(file);

    chain.push(file);
    for (const next of importsByFile.get(file) ?? []) {
      if (!next.to) continue;
      const start = chain.indexOf(next.to);
      if (start < 0) visit(next.to);
      else circles.push({ closedBy: next, files: [...chain.slice(start), next.to] });
    }
    chain.pop();
  }

  for (const file of importsByFile.keys()) visit(file);
  return circles;
}
