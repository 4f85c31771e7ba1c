import { each } from "../file_effects.ts";
import type { FileEffect } from "../scope.ts";
import { MANY, UNKNOWN } from "../words.ts";

const STRING_OR_COMMENT =
  /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|(?:#|(?<=\s)\/\/).*/g;
const CALL = /([\w.]{1,80})\s*\(\s*(?:(?:\w+\.)?Path\(\s*)?(?:r?"(\d+)"(?=\s*[,)]))?/g;
const TREE = /(?:^|\.)(?:rmtree|remove_tree|rm_rf|rm_r|rimraf|rimrafSync)$/;
const FILE = /(?:^|\.)(?:unlink|unlinkSync|rmSync|rmdirSync|rm|removeSync)$|^(?:os|Deno)\.remove$|^File\.delete$/;
const WRITE = /(?:^|\.)(?:write|append)(?:Text)?File(?:Sync)?$/;
const SHELL = /(?:^|\.)(?:system|execSync|popen)$|^subprocess\./;

/**
 * The deletions, writes and shell commands in a script of Python, JavaScript, Perl or Ruby. It knows their usual calls by name,
 * outside strings and comments; it does not understand those languages.
 */
export function readInlineScript(source: string): { effects: FileEffect[]; lines: string[] } {
  const strings: string[] = [];
  const code = source.replace(
    STRING_OR_COMMENT,
    (text) => /^["'`]/.test(text) ? `"${strings.push(text.replace(/^["'`]+|["'`]+$/g, "")) - 1}"` : "",
  );
  const loops = /\b(?:for|while|forEach|each|map|glob)\b/.test(code);
  const effects = each("delete", /\bunlink\s+(?:glob|<)/.test(code) ? [MANY] : []);
  const lines: string[] = [];
  for (const { 1: name, 2: literal, index } of code.matchAll(CALL)) {
    const path = literal ? strings[Number(literal)] : loops ? MANY : UNKNOWN;
    const rest = code.slice(index + name.length, index + 300).split(")")[0];
    if (TREE.test(name) || FILE.test(name)) {
      effects.push({ action: "delete", path, recursive: TREE.test(name) || /recursive\s*:\s*true/.test(rest) });
    } else if (
      literal &&
      (WRITE.test(name) || (name === "open" && /^[wa]/.test(strings[Number(literal) + 1] ?? "") && rest.includes(",")))
    ) {
      effects.push({ action: "write", path });
    } else if (SHELL.test(name)) {
      lines.push([...rest.matchAll(/"(\d+)"/g)].map((match) => strings[Number(match[1])]).join(" "));
    }
  }
  return { effects, lines };
}
