import { reasonOf } from "../../messages/localized_error.ts";
import type { Reply } from "../../protocol/reply.ts";
import { matchGlobs } from "../../system/match_globs.ts";
import { findPath } from "../../vault/find_path.ts";
import type { Vault } from "../../vault/open_vault.ts";
import { rulesOf, type WorkflowRule, type WorkflowRuleEvent } from "./rules.ts";
import type { Session, Task } from "./session.ts";
import { countFired } from "./stats.ts";
import { type StepContext, withSkill } from "./step_context.ts";

/** One application of the rules to a session's record, and what it has for the agent. */
interface Pass {
  context: StepContext;
  session: Session;
  firedAt: Map<string, number>;
  toAgent: Set<string>;
}

/** Closes and opens tasks for what happened. The agent hears of each task once, when it opens. */
export function applyRules(context: StepContext, events: WorkflowRuleEvent[]): Reply {
  const { vault, store } = context;
  const rules = new Set(rulesOf(vault));
  if (rules.size + vault.config.workflow.presets.length === 0) return {};

  return store.update((session) => {
    const pass: Pass = { context, session, firedAt: new Map(session.firedAt), toAgent: new Set() };
    const notices: string[] = [];
    openTasks(context, session);
    for (const event of events) {
      for (const rule of rules) {
        try {
          applyRule(pass, rule, event);
        } catch (error) {
          // Its pattern takes too long. Trying it on each of a thousand changed files would hang the hook.
          rules.delete(rule);
          notices.push(vault.messages.workflow.ruleFailed(rule.name, reasonOf(error, vault.messages)));
        }
      }
      const companions = companionsTask(vault, event);
      if (companions && openTask(pass, companions)) countFired(context, "rule", "companions");
    }
    session.firedAt = [...pass.firedAt];
    session.queued = [...new Set(session.queued)];
    return { context: [...pass.toAgent].map((head) => ({ head })), notices };
  });
}

/** The tasks that are still open. Those that are satisfied or too old are dropped from the session. */
export function openTasks({ vault, now }: StepContext, session: Session): Task[] {
  const isExpired = (task: Task) => now - task.openedAt >= vault.config.workflow.task_hours * 3_600_000;
  const hasItsFiles = (task: Task) => task.files?.every((file) => findPath(vault.root, file));
  session.tasks = session.tasks.filter((task) => !isExpired(task) && !hasItsFiles(task));
  return session.tasks;
}

function applyRule(pass: Pass, rule: WorkflowRule, event: WorkflowRuleEvent): void {
  const { context, session, firedAt } = pass;
  if (rule.isDone?.(event)) {
    session.tasks = session.tasks.filter((task) => task.id !== rule.id);
    return;
  }
  const fires = rule.fires(event) || (firedAt.has(rule.id) && rule.firesAgain?.(event));
  const coolsDown = context.now - (firedAt.get(rule.id) ?? 0) < rule.cooldownMinutes * 60_000;
  if (!fires || coolsDown) return;

  firedAt.set(rule.id, context.now);
  const withPath = (text: string) => text.replaceAll("{path}", () => event.path ?? "");
  // After an answer, the agent can be told nothing until the next prompt.
  if (rule.remind && event.event === "answer") session.queued.push(withPath(rule.remind));
  else if (rule.remind) pass.toAgent.add(withPath(rule.remind));
  const hasOpened = rule.task !== undefined && openTask(pass, { id: rule.id, text: withPath(rule.task) });
  if (hasOpened || rule.remind) countFired(context, "rule", rule.name);
}

/** Gives false if that task is open already. */
function openTask({ context, session, toAgent }: Pass, task: Omit<Task, "openedAt">): boolean {
  if (session.tasks.some((open) => open.id === task.id)) return false;
  session.tasks.push({ ...task, openedAt: context.now });
  toAgent.add(context.vault.messages.workflow.newTask(task.text));
  return true;
}

/** The task to make the files that a new file needs beside it. */
function companionsTask(vault: Vault, { created, path }: WorkflowRuleEvent): Omit<Task, "openedAt"> | undefined {
  const { presets, companions } = vault.config.workflow;
  if (!created || !path || !presets.includes("companions")) return undefined;
  const files = Object.entries(companions)
    .filter(([pattern]) => matchGlobs([pattern])(path))
    .flatMap(([pattern, wanted]) => wanted.map((file) => file.replaceAll("{name}", () => wildcardName(pattern, path))))
    .filter((file) => !findPath(vault.root, file));
  if (files.length === 0) return undefined;
  const text = withSkill(vault, "companions", vault.messages.workflow.tasks.companions(path, files));
  return { id: `companions:${files.join(",")}`, text, files };
}

/** The name, without its extension, that a pattern's first wildcard stands for in a path. */
function wildcardName(pattern: string, path: string): string {
  const position = pattern.split(/[\\/]/).findIndex((part) => part.includes("*"));
  return (path.split("/").at(position) ?? "").replace(/(?<=.)\.\w+$/, "");
}
