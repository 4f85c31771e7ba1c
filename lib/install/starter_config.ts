import { CONFIG_FILE } from "../config/config_file.ts";
import { SCHEMA_FILE } from "../config/json_schema.ts";
import { CATALOGUES } from "../messages/catalogues.ts";
import type { MessageLanguage } from "../messages/languages.ts";
import { currentText, type FileChange } from "../system/file_change.ts";
import { exists } from "../system/look.ts";
import { findPath } from "../vault/find_path.ts";
import { withLanguage } from "./with_language.ts";

/** The language that a vault's layout suggests, if it has no config to say so. */
export function suggestedLanguage(root: string): MessageLanguage | undefined {
  return !exists(`${root}/${CONFIG_FILE}`) && findPath(root, "AI/Regelwerk") ? "de" : undefined;
}

/** Writes a short config if there is none. In the user's own, it changes only the language, and only if asked to. */
export function configChanges(root: string, language: MessageLanguage | undefined): FileChange[] {
  const path = `${root}/${CONFIG_FILE}`;
  if (!exists(path)) return [{ path, text: starter(language ?? suggestedLanguage(root)) }];
  return language ? [{ path, text: withLanguage(currentText(path) ?? "", language) }] : [];
}

function starter(language: MessageLanguage | undefined): string {
  const say = CATALOGUES[language ?? "en"].install.starterConfig;
  return `# yaml-language-server: $schema=session-hooks/${SCHEMA_FILE}
# ${say.heading}

${language ? `language: ${language}` : "# language: de"}

# briefing:
#   off: [sessions]
#   items:
#     - { id: due, title: ${say.dueToday}, property: { due: "{date}" } }

# links:
#   ignore_folders: [Templates]

# rulebook:
#   report: file # ${say.reportFile}
`;
}
