import { skillNameOf, SKILLS } from "../../../instructions/instruction_files.ts";
import { fieldOf, textOf } from "../../../markdown/client_frontmatter.ts";
import { basename, pathKey } from "../../../system/paths.ts";
import type { Layer, Problem } from "../read_layer.ts";

/** Agents that name a skill which the vault does not have. A plugin's skills (`plugin:skill`) cannot be checked. */
export function agentSkills({ files, outside, unreadable, vault: { say } }: Layer): Problem[] {
  if (outside.includes(SKILLS)) return [];
  const known = new Set([
    ...files.filter(({ role }) => role === "skill").flatMap((
      { path, fields },
    ) => [skillNameOf(path), textOf(fields, "name")]),
    ...files.filter(({ role }) => role === "command").map(({ path }) => basename(path, ".md")),
    ...outside.map((path) => skillNameOf(path) ?? basename(path)),
    ...unreadable.map(({ path }) => skillNameOf(path)),
  ].map((name) => pathKey(name ?? "")));
  return files.filter(({ role }) => role === "agent").flatMap(({ path, fields }) =>
    [fieldOf(fields, "skills")].flat()
      .flatMap((value) => typeof value === "string" ? value.split(/[\s,[\]"']+/) : [])
      .filter((name) => name && !name.includes(":") && !known.has(pathKey(name)))
      .map((name): Problem => ({
        severity: "major",
        file: path,
        message: say(
          `names the skill "${name}", which is missing in ${SKILLS}/`,
          `nennt den Skill "${name}", der in ${SKILLS}/ fehlt`,
        ),
      }))
  );
}
