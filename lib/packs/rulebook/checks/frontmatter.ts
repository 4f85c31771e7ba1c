import { textOf } from "../../../markdown/client_frontmatter.ts";
import type { Say } from "../../../vault/outgoing.ts";
import { type Instruction, isAutoLoaded, type Layer, type Problem } from "../read_layer.ts";

/** Frontmatter that the client cannot load, or that lacks what it needs. What the client forgives, this forgives. */
export function frontmatter({ files, vault: { say } }: Layer): Problem[] {
  return files.flatMap((file): Problem[] => {
    const { role, path, note, fields } = file;
    if (!["agent", "skill", "command"].includes(role) && !isAutoLoaded(path)) return [];
    const fault = faultOf(file, say);
    const consequence = role === "agent"
      ? say("the client drops this agent", "der Client verwirft diesen Agenten")
      : say("the client ignores all its fields", "der Client ignoriert alle Felder");
    if (fault) return [{ severity: "major", file: path, message: `${fault} — ${consequence}` }];

    if (role === "agent" && !(note.yaml === undefined && /\/readme\.md$/i.test(path))) {
      const missing = ["name", "description"].filter((name) => !textOf(fields, name)).join(", ");
      const message = `${say("frontmatter lacks", "im Frontmatter fehlt")} ${missing} — ${consequence}`;
      return missing ? [{ severity: "major", file: path, message }] : [];
    }
    if (role !== "skill" || textOf(fields, "description")) return [];
    const message = say(
      "frontmatter lacks description — the agent has only the first line to choose this skill by",
      "im Frontmatter fehlt description — der Agent wählt diesen Skill nur nach der ersten Zeile",
    );
    return [{ severity: "minor", file: path, message }];
  });
}

function faultOf({ note, fields }: Instruction, say: Say): string | undefined {
  if (fields.error !== undefined) {
    const where = `${fields.line + 1}: ${fields.error}`;
    return say(`frontmatter is broken near line ${where}`, `Frontmatter ist defekt bei Zeile ${where}`);
  }
  if (note.yaml !== undefined || !/^\s*---[ \t]*\n[\w-]+:/.test(note.text)) return undefined;
  return note.text.startsWith("---")
    ? say("frontmatter has no closing ---", "dem Frontmatter fehlt das schließende ---")
    : say("frontmatter does not start in line 1", "Frontmatter beginnt nicht in Zeile 1");
}
