import { hasShapeOfBase } from "../../markdown/has_shape_of_base.ts";
import { parseTemplateYaml } from "../../markdown/placeholders.ts";
import { isBase } from "../../vault/vault_path.ts";
import type { CheckContext, CheckedText, Fault } from "./fault.ts";

/** Finds a base that Obsidian cannot open. Its filters and formulas are not looked into. */
export function checkBase({ path, text }: CheckedText, { say }: CheckContext): Fault[] {
  const parsed = isBase(path) ? parseTemplateYaml(text) : undefined;
  if (!parsed) return [];
  if (parsed.error !== undefined) {
    return [{ file: path, line: parsed.line, message: say.baseBroken(parsed.error), subject: "" }];
  }
  return hasShapeOfBase(parsed.value) ? [] : [{ file: path, line: 1, message: say.baseMisshapen, subject: "" }];
}
