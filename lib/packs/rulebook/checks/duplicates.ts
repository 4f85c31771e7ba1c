import { skillNameOf } from "../../../instructions/instruction_files.ts";
import { textOf } from "../../../markdown/client_frontmatter.ts";
import type { Layer, Problem } from "../read_layer.ts";

/** Two agents, or two skills, with one name. */
export function duplicates({ files, vault: { say } }: Layer): Problem[] {
  const first = new Map<string, string>();
  return files.flatMap(({ role, path, fields }): Problem[] => {
    const name = textOf(fields, "name") || skillNameOf(path);
    if (!name || (role !== "agent" && role !== "skill")) return [];
    const other = first.get(`${role} ${name}`);
    if (!other) {
      first.set(`${role} ${name}`, path);
      return [];
    }
    const message = say(
      `duplicate name "${name}", also in ${other} — rename one`,
      `doppelter Name "${name}", auch in ${other} — einen umbenennen`,
    );
    return [{ severity: "major", file: path, message }];
  });
}
