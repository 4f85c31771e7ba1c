import { ROOT_INSTRUCTIONS } from "../../../instructions/instruction_files.ts";
import { isTextDocument, isVisible } from "../../../vault/vault_path.ts";

/** Whether a vault path is that of a note, a canvas, a base or the root instructions. What is in the trash is not. */
export function holdsWriting(path: string): boolean {
  return (isTextDocument(path) && isVisible(path)) || ROOT_INSTRUCTIONS.includes(path);
}
