import type { Import } from "../follow_imports.ts";
import type { Layer, Problem } from "../read_layer.ts";

/** `@` imports of files that are not there, and imports that lead back to where they began. */
export function imports({ imports, vault: { say } }: Layer): Problem[] {
  const problem = (severity: Problem["severity"], { from, line, written }: Import, what: string): Problem => ({
    severity,
    file: from,
    message: `${say("line", "Zeile")} ${line}: @${written} — ${what}`,
  });
  const missing = say("the imported file does not exist", "die importierte Datei fehlt");
  const problems = imports.filter(({ to }) => !to).map((dead) => problem("major", dead, missing));

  const importsOf = new Map<string, Import[]>();
  for (const found of imports) importsOf.set(found.from, [...importsOf.get(found.from) ?? [], found]);
  const visited = new Set<string>();
  const chain: string[] = [];
  function visit(file: string): void {
    if (visited.has(file)) return;
    visited.add(file);
    chain.push(file);
    for (const next of importsOf.get(file) ?? []) {
      if (!next.to) continue;
      if (!chain.includes(next.to)) visit(next.to);
      else {
        const circle = [...chain.slice(chain.indexOf(next.to)), next.to].join(" → ");
        problems.push(problem("minor", next, `${say("circular import", "zirkulärer Import")}: ${circle}`));
      }
    }
    chain.pop();
  }
  for (const file of importsOf.keys()) visit(file);
  return problems;
}
