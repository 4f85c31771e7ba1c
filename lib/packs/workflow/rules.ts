// The presets and the user's rules, in one table.
import type { Config, When } from "../../config/config_schema.ts";
import { matchesWhen, type RuleEvent } from "../../config/matches_when.ts";
import type { ToolKind } from "../../protocol/tool_call.ts";
import { escapePattern } from "../../text/escape_pattern.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { withSkill } from "./step_context.ts";

/** What happened, with what only the presets ask about. */
export interface WorkflowRuleEvent extends RuleEvent {
  toolKind?: ToolKind;
  /** Of an edit: it made the file. */
  created?: boolean;
}

type EventTest = (event: WorkflowRuleEvent) => boolean;

/** When to remind the agent or open a task, and what closes that task. `{path}` in a text is the file concerned. */
export interface WorkflowRule {
  /** What its task and its cooldown are kept under. */
  id: string;
  /** What `stats` counts it as. */
  name: string;
  fires: EventTest;
  /** Like `fires`, but only once the rule has fired in the session. */
  firesAgain?: EventTest;
  isDone?: EventTest;
  remind?: string;
  task?: string;
  cooldownMinutes: number;
}

/** What the ids of the docs preset's rules start with. */
export const DOCS_RULE_PREFIX = "docs:";

const VERIFY_PASS = "[CODE-VERIFY-PASS]";
const VERIFY_FAIL = "[CODE-VERIFY-FAIL]";
const REMINDER_COOLDOWN_MINUTES = 10;
/** `\b` knows only ASCII letters. */
const LETTER = "[\\wäöüßа-я]";

/** The rules that are on: the presets, then the user's. */
export function rulesOf(vault: Vault): WorkflowRule[] {
  const { presets, banned_phrases, rules } = vault.config.workflow;
  const builtIn = [
    ...presets.includes("docs") ? docsRules(vault) : [],
    ...presets.includes("verify") ? [verifyRule(vault)] : [],
    ...presets.includes("research") ? [researchRule(vault)] : [],
    ...banned_phrases.map((phrase) => bannedPhraseRule(vault, phrase)),
  ];
  const takenIds = new Set(builtIn.map((rule) => rule.id));
  return [...builtIn, ...rules.map((rule) => userRule(vault, rule, takenIds))];
}

/** The docs that belong to each kind of code, as globs. */
export function docsOfCode({ config }: Vault): { code: string[]; docs: string[] }[] {
  const configured = Object.entries(config.workflow.docs).map(([code, docs]) => ({ code: [code], docs }));
  return configured.length > 0 ? configured : [{ code: config.workflow.code, docs: ["**/README.md", "docs"] }];
}

/** The markers of the verify preset in a text, in their order. */
export function verifyMarkersIn(text: string): string[] {
  return text.match(/\[CODE-VERIFY-(?:PASS|FAIL)\]/g) ?? [];
}

function matching(when: Partial<When>): EventTest {
  return (event) => matchesWhen(when, event);
}

function docsRules(vault: Vault): WorkflowRule[] {
  return docsOfCode(vault).map(({ code, docs }) => {
    const id = DOCS_RULE_PREFIX + docs.join(",");
    return {
      id,
      name: id,
      fires: matching({ event: ["edit"], path: code }),
      isDone: matching({ event: ["edit", "tool"], path: docs }),
      task: withSkill(vault, "docs", vault.messages.workflow.tasks.docs("{path}", docs)),
      cooldownMinutes: 0,
    };
  });
}

function verifyRule(vault: Vault): WorkflowRule {
  const endsWith = (marker: string): EventTest => ({ event, text = "" }) =>
    event === "answer" && verifyMarkersIn(text).at(-1) === marker;
  return {
    id: "verify",
    name: "verify",
    fires: matching({ event: ["edit"], path: vault.config.workflow.code }),
    firesAgain: endsWith(VERIFY_FAIL),
    isDone: endsWith(VERIFY_PASS),
    task: withSkill(vault, "verify", vault.messages.workflow.tasks.verify(VERIFY_PASS, VERIFY_FAIL)),
    cooldownMinutes: 0,
  };
}

function researchRule(vault: Vault): WorkflowRule {
  return {
    id: "research",
    name: "research",
    fires: ({ event, toolKind }) => event === "tool" && toolKind === "web",
    isDone: matching({ event: ["edit"], path: ["**/*.md"] }),
    task: withSkill(vault, "research", vault.messages.workflow.tasks.research),
    cooldownMinutes: 0,
  };
}

function bannedPhraseRule(vault: Vault, phrase: string): WorkflowRule {
  const words = escapePattern(phrase.replace(/(?:…|\.{3})$/, "").trim().normalize());
  const anySpelling = words.replace(/\s+/g, "\\s+").replace(/['’]/g, "['’]");
  const pattern = new RegExp(`(?<!${LETTER})${anySpelling}(?!${LETTER})`, "i");
  const id = `banned:${phrase}`;
  return {
    id,
    name: id,
    // A subagent's answer names its type as the tool. The user does not read those.
    fires: ({ event, tool, text = "" }) => event === "answer" && tool === undefined && pattern.test(text.normalize()),
    remind: vault.messages.workflow.bannedPhrase(phrase),
    cooldownMinutes: 0,
  };
}

function userRule(vault: Vault, rule: Config["workflow"]["rules"][number], takenIds: Set<string>): WorkflowRule {
  const { id, remind, task, done, skill } = rule;
  return {
    // One with a preset's id must not share that preset's task.
    id: takenIds.has(id) ? `own:${id}` : id,
    name: id,
    fires: matching(withEvent(rule.when)),
    isDone: done && matching(withEvent(done)),
    remind: remind && withSkill(vault, id, remind, skill),
    task: task && withSkill(vault, id, task, skill),
    cooldownMinutes: rule.cooldown_minutes ?? (task ? 0 : REMINDER_COOLDOWN_MINUTES),
  };
}

/** Conditions that name no event are about their tool, else their path, else the prompt. */
function withEvent(when: When): When {
  if (when.event.length > 0) return when;
  if (when.tool.length > 0) return { ...when, event: ["tool"] };
  return { ...when, event: [when.path.length > 0 ? "edit" : "prompt"] };
}
