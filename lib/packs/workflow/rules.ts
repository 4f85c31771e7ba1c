// The user's rules and the presets, in one table.
import type { When } from "../../config/config_schema.ts";
import { escapePattern } from "../../text/escape_pattern.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { withSkill } from "./session.ts";

/** When to remind the agent or open a task, and what closes that task. `{path}` in a text is the file concerned. */
export interface Rule {
  id: string;
  when: Partial<When>;
  remind?: string;
  task?: string;
  done?: Partial<When>;
  cooldownMinutes: number;
}

export const VERIFY_PASS = "[CODE-VERIFY-PASS]";
export const VERIFY_FAIL = "[CODE-VERIFY-FAIL]";

/** The docs that belong to each kind of code. */
export function docsMap({ config: { workflow } }: Vault): [code: string[], docs: string[]][] {
  const entries = Object.entries(workflow.docs).map(([code, docs]): [string[], string[]] => [[code], docs]);
  return entries.length > 0 ? entries : [[workflow.code, ["**/README.md", "docs"]]];
}

/** The rules that are on: the presets, then the user's. */
export function rulesOf(vault: Vault): Rule[] {
  const { say, config: { workflow } } = vault;
  const preset = (name: typeof workflow.presets[number], rules: Omit<Rule, "cooldownMinutes">[]) =>
    workflow.presets.includes(name)
      ? rules.map((rule) => ({ ...rule, task: withSkill(vault, name, rule.task ?? ""), cooldownMinutes: 0 }))
      : [];
  return [
    ...preset(
      "docs",
      docsMap(vault).map(([code, docs]) => ({
        id: `docs:${docs.join(",")}`,
        when: { event: ["edit"], path: code },
        task: say(
          `{path} changed: read ${docs.join(" or ")} and update what is out of date.`,
          `{path} wurde geändert: Lies ${docs.join(" oder ")} und aktualisiere Veraltetes.`,
        ),
        done: { event: ["edit", "tool"], path: docs },
      })),
    ),
    ...preset("verify", [{
      id: "verify",
      when: { event: ["edit"], path: workflow.code },
      task: say(
        `Code changed: verify it, and end your answer with ${VERIFY_PASS} or ${VERIFY_FAIL}.`,
        `Code wurde geändert: Prüfe ihn und beende deine Antwort mit ${VERIFY_PASS} oder ${VERIFY_FAIL}.`,
      ),
    }]),
    ...preset("research", [{
      id: "research",
      when: { event: ["tool"], tool: ["WebSearch", "WebFetch"] },
      task: say("Save what you learned on the web as a note.", "Speichere, was du im Web erfahren hast, als Notiz."),
      done: { event: ["edit"], path: ["**/*.md"] },
    }]),
    ...workflow.banned_phrases.map((phrase): Rule => ({
      id: `banned:${phrase}`,
      when: { event: ["answer"], text: phrasePattern(phrase) },
      remind: say(
        `Your last answer used "${phrase}", which the user has banned. Do without it.`,
        `Deine letzte Antwort enthielt "${phrase}", was der Nutzer verboten hat. Lass es weg.`,
      ),
      cooldownMinutes: 0,
    })),
    ...workflow.rules.map(({ id, when, remind, task, done, skill, cooldown_minutes }): Rule => ({
      id,
      when: withEvent(when),
      remind: remind && withSkill(vault, id, remind, skill),
      task: task && withSkill(vault, id, task, skill),
      done: done && withEvent(done),
      cooldownMinutes: cooldown_minutes ?? (task ? 0 : 10),
    })),
  ];
}

/** A rule that names no event is about its tool, else its path, else the prompt. */
function withEvent(when: When): When {
  return when.event.length > 0
    ? when
    : { ...when, event: [when.tool.length > 0 ? "tool" : when.path.length > 0 ? "edit" : "prompt"] };
}

function phrasePattern(phrase: string): string {
  const words = escapePattern(phrase.replace(/(?:…|\.{3})$/, "").trim());
  return `(?<![\\wäöüßа-я])${words.replace(/\s+/g, "\\s+").replace(/['’]/g, "['’]")}(?![\\wäöüßа-я])`;
}
