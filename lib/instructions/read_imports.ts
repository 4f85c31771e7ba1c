import type { Vault } from "../vault/open_vault.ts";
import { readNamedFile } from "../vault/read_note.ts";
import { roleOf } from "./instruction_files.ts";
import { listInstructions } from "./list_instructions.ts";
import type { Import } from "./resolve_import.ts";

/** An `@` that is no part of an address, and has something after it. */
const MAY_IMPORT = /(?<![A-Za-z\d])@\S/;

/**
 * The imports of the instructions in some places, for a hook that has to know whether a file is among them. What cannot
 * be read is passed over here: the checker names it.
 */
export async function readImports(vault: Vault, places: string[]): Promise<Import[]> {
  const texts = new Map<string, string>();
  for (const path of listInstructions(vault, places).notes) {
    if (roleOf(vault, path) === "reference") continue;
    const text = readNamedFile(vault, path);
    if (text.kind === "found" && MAY_IMPORT.test(text.value)) texts.set(path, text.value);
  }
  if (texts.size === 0) return [];

  // The Markdown scanner loads only if there is something to scan.
  const [{ followImports }, { parseNote }] = await Promise.all([
    import("./follow_imports.ts"),
    import("../markdown/parse_note.ts"),
  ]);
  return followImports(vault, Array.from(texts, ([path, text]) => ({ path, note: parseNote(text) }))).imports;
}
