import { SCHEMA_FILE } from "../config/json_schema.ts";
import { type Change, currentText } from "../system/file_change.ts";
import { statOf } from "../system/files.ts";
import { CONFIG_FILE } from "../system/paths.ts";
import { findPath } from "../vault/walk.ts";

/** Writes a short config if there is none. In the user's own, it changes only the language, and only if asked to. */
export function configChanges(root: string, language: string | undefined): Change[] {
  const path = `${root}/${CONFIG_FILE}`;
  if (!statOf(path)) return [{ path, text: starter(language ?? (findPath(root, "AI/Regelwerk") ? "de" : undefined)) }];
  if (!language) return [];
  const text = currentText(path) ?? "";
  const setting = /^(\uFEFF?language:)[ \t]*["']?\w*["']?/m;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const added = `${text}${/(?:^|\n)$/.test(text) ? "" : eol}language: ${language}${eol}`;
  return [{ path, text: setting.test(text) ? text.replace(setting, `$1 ${language}`) : added }];
}

function starter(language: string | undefined): string {
  return `# yaml-language-server: $schema=session-hooks/${SCHEMA_FILE}
# Settings of vault-hooks. Every key is optional; docs/config.md in its manual lists them all.

${language ? `language: ${language}` : "# language: de"}

# briefing:
#   off: [sessions]
#   items:
#     - { id: due, title: Due today, property: { due: "{date}" } }

# links:
#   ignore_folders: [Templates]

# rulebook:
#   report: file # speak only of findings in the edited file
`;
}
