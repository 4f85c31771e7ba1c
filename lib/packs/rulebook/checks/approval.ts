import { readProperties } from "../../../markdown/frontmatter.ts";
import type { Layer, Problem } from "../read_layer.ts";

/** Instructions that nobody has approved yet. */
export function approval({ files, vault: { say } }: Layer): Problem[] {
  const message = `status: pending-review — ${say("approval is pending", "Freigabe steht aus")}`;
  return files
    .filter(({ note }) => readProperties(note.yaml).get("status")?.some((value) => /^pending-review$/i.test(value)))
    .map(({ path }) => ({ severity: "minor", file: path, message }));
}
