import { CONFIG_FILE } from "../config/config_file.ts";
import { USUALLY_EXCLUDED } from "../config/config_schema.ts";
import { SCHEMA_FILE } from "../config/json_schema.ts";
import { CATALOGUES } from "../messages/catalogues.ts";
import type { Messages } from "../messages/en.ts";
import { LANGUAGES, type MessageLanguage } from "../messages/languages.ts";
import { readRecord } from "../protocol/install_record.ts";
import type { Pack } from "../protocol/manifest.ts";
import { currentText, type FileChange } from "../system/file_change.ts";
import { exists, look } from "../system/look.ts";
import { findPath } from "../vault/find_path.ts";
import type { VaultRoots } from "../vault/vault_path.ts";
import { findLayout, type VaultLayout } from "./vault_layout.ts";
import { withLanguage } from "./with_language.ts";

/** The language that a vault's layout suggests, if it has no config to say so. */
export function suggestedLanguage(root: string): MessageLanguage | undefined {
  return !exists(`${root}/${CONFIG_FILE}`) && findPath(root, "AI/Regelwerk") ? "de" : undefined;
}

/**
 * Writes a short config if there is none, and gives what it has found of the vault for that. In the user's own, it
 * changes only the language, and only if asked to.
 */
export function planConfig(
  vault: VaultRoots & { packs: Pack[] },
  language: MessageLanguage | undefined,
): { changes: FileChange[]; found?: VaultLayout } {
  const path = `${vault.root}/${CONFIG_FILE}`;
  if (exists(path)) {
    if (language) {
      return {
        changes: [{ path, text: withLanguage(renewedIfStarter(vault, currentText(path) ?? "", language), language) }],
      };
    }
    // A config that is not even text is for `doctor` to name.
    const before = look(() => currentText(path) ?? "");
    const text = before.kind === "found" ? renewedIfStarter(vault, before.value) : undefined;
    return { changes: before.kind === "found" && text !== before.value ? [{ path, text }] : [] };
  }
  const found = findLayout(vault);
  return { changes: [{ path, text: starter(language, found, vault.packs) }], found };
}

/** A starter that nobody has changed is written anew, for the packs and the language that are chosen now. */
function renewedIfStarter(vault: VaultRoots & { packs: Pack[] }, text: string, language?: MessageLanguage): string {
  const earlierPacks = readRecord(vault)?.packs ?? [];
  if (!language && vault.packs.every((pack) => earlierPacks.includes(pack))) return text;
  const layout = findLayout(vault);
  for (const earlier of [undefined, ...LANGUAGES]) {
    if (text === starter(earlier, layout, earlierPacks)) return starter(language ?? earlier, layout, vault.packs);
  }
  return text;
}

function starter(language: MessageLanguage | undefined, layout: VaultLayout, packs: Pack[]): string {
  const messages = CATALOGUES[language ?? "en"];
  const say = messages.install.starterConfig;
  return `# yaml-language-server: $schema=session-hooks/${SCHEMA_FILE}
# ${say.heading}

${language ? `language: ${language}` : "# language: de"}

${briefingSection(layout, messages).join("\n")}

# links:
#   ignore_folders: [Templates]

# rulebook:
#   report: file # ${say.reportFile}
${packs.filter((pack) => pack !== "core").map((pack) => `\n${packSection(pack, messages)}`).join("")}`;
}

/** The settings of a pack that people change first, as comments. */
function packSection(pack: Exclude<Pack, "core">, messages: Messages): string {
  const lines = [`${pack}:`, ...messages.install.starterConfig.packs[pack].map((line) => `  ${line}`)];
  return lines.map((line) => `# ${line}\n`).join("");
}

/** What was found is set, and the rest is an example. A list in JSON is valid YAML, whatever its names hold. */
function briefingSection({ inboxes, templates }: VaultLayout, messages: Messages): string[] {
  const setIf = (isSet: boolean, line: string) => isSet ? line : `# ${line}`;
  const folders = JSON.stringify(inboxes);

  const lines = [setIf(inboxes.length + templates.length > 0, "briefing:")];
  if (templates.length > 0) lines.push(`  exclude: ${JSON.stringify([...USUALLY_EXCLUDED, ...templates])}`);
  lines.push("#   off: [sessions]", setIf(inboxes.length > 0, "  items:"));
  if (inboxes.length > 0) {
    lines.push(`    - { id: inbox, folder: ${folders}, without_property: { type: daily } }`);
  }
  lines.push(`#     - { id: due, title: ${messages.install.starterConfig.dueToday}, due: due }`);
  return lines;
}
