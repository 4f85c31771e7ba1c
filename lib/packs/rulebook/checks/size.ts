import type { Layer, Problem } from "../read_layer.ts";

/** Root instructions so long that they weigh on every turn. */
export function size({ files, vault: { config, say } }: Layer): Problem[] {
  const budget = config.rulebook.max_root_characters;
  return files.filter(({ role, note }) => role === "root" && note.text.length > budget).map(({ path, note }) => ({
    severity: "minor",
    file: path,
    message: say(
      `${note.text.length} characters, over the budget of ${budget} — move details into rules or skills`,
      `${note.text.length} Zeichen, über dem Budget von ${budget} — Details in Regeln oder Skills auslagern`,
    ),
  }));
}
