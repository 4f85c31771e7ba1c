import type { CHECK_NAMES } from "../../config/config_schema.ts";
import type { RulebookResult } from "../../instructions/rulebook_result.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import { withReasons } from "../../system/look.ts";
import { oneLine } from "../../text/one_line.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { agentSkills } from "./checks/agent_skills.ts";
import { approval } from "./checks/approval.ts";
import { duplicates } from "./checks/duplicates.ts";
import { frontmatter } from "./checks/frontmatter.ts";
import { imports } from "./checks/imports.ts";
import { links } from "./checks/links.ts";
import { orphans } from "./checks/orphans.ts";
import { size } from "./checks/size.ts";
import { type Layer, type Problem, readLayer } from "./read_layer.ts";

const CHECKS: Record<typeof CHECK_NAMES[number], (layer: Layer) => Problem[]> = {
  "approval": approval,
  "frontmatter": frontmatter,
  "links": links,
  "imports": imports,
  "orphans": orphans,
  "duplicates": duplicates,
  "agent-skills": agentSkills,
  "size": size,
};

/** Runs every check that the config leaves on. One that fails does not stop the others. */
export function checkRulebook(vault: Vault): RulebookResult {
  const { say, config } = vault;
  const layer = readLayer(vault);
  const result: RulebookResult = { checks: 0, findings: [], warnings: [] };
  for (const [check, run] of Object.entries(CHECKS)) {
    if (config.rulebook.off.some((name) => name === check)) continue;
    try {
      for (const { severity, file, message } of run(layer)) result.findings.push({ severity, check, file, message });
      result.checks++;
    } catch (error) {
      result.warnings.push(`${say(`check ${check} could not run`, `Prüfung ${check} lief nicht`)}: ${reasonOf(error)}`);
    }
  }
  for (const { path, reason } of withReasons(layer.unreadable, vault.messages)) {
    result.warnings.push(`${path} ${say("was not checked", "wurde nicht geprüft")}: ${reason}`);
  }
  return result;
}

/** The checker's output. Other programs read these lines, so their form is fixed. */
export function rulebookReport({ checks, findings, warnings }: RulebookResult, { say }: Vault): string {
  const words = { minor: say("minor", "klein"), major: say("major", "groß") };
  return [
    ...findings.map(({ severity, file, message }) => `[${words[severity]}] ${file} — ${message}`),
    ...warnings.map((warning) => `${say("WARNING", "ACHTUNG")}: ${warning}`),
    findings.length > 0
      ? say(
        `${findings.length} finding(s) from ${checks} checks.`,
        `${findings.length} Befund(e) aus ${checks} Prüfungen.`,
      )
      : say(
        `None of the ${checks} checks that ran found anything.`,
        `Keine der ${checks} gelaufenen Prüfungen hat angeschlagen.`,
      ),
  ].map((line) => oneLine(line, 2000)).join("\n");
}
