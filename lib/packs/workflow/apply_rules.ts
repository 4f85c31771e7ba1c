import { matchesWhen, type RuleEvent } from "../../config/matches_when.ts";
import { matchGlobs } from "../../system/match_globs.ts";
import { findPath } from "../../vault/find_path.ts";
import { rulesOf, VERIFY_FAIL, VERIFY_PASS } from "./rules.ts";
import { type Session, type Task, withSkill, type Work } from "./session.ts";
import { countFired } from "./stats.ts";

/** An occasion, and for an edit whether it made the file. */
export type Happening = RuleEvent & { created?: boolean };

/** Closes and opens tasks for what happened. Gives what to tell the agent now: each task once, when it opens. */
export function applyRules(work: Work, happenings: Happening[]): string[] {
  const { vault, store, now } = work;
  const rules = rulesOf(vault);
  if (rules.length + vault.config.workflow.presets.length === 0) return [];
  return store.update((session) => {
    const firedAt = new Map(session.firedAt);
    const said: string[] = [];
    function open(task: Omit<Task, "openedAt">): boolean {
      if (openTasks(work, session).some(({ id }) => id === task.id)) return false;
      session.tasks.push({ ...task, openedAt: now });
      said.push(`${vault.say("Task before you stop", "Aufgabe vor dem Beenden")}: ${task.text}`);
      return true;
    }
    for (const happening of happenings) {
      for (const { id, when, remind, task, done, cooldownMinutes } of rules) {
        // The user does not read a subagent's words.
        if (id.startsWith("banned:") && happening.tool) continue;
        const verdict = id === "verify" && happening.event === "answer"
          ? newestMarker(happening.text ?? "")
          : undefined;
        if (verdict === VERIFY_PASS || (done && matchesWhen(done, happening))) {
          session.tasks = session.tasks.filter((open) => open.id !== id);
        } else if (verdict === VERIFY_FAIL ? firedAt.has(id) : matchesWhen(when, happening)) {
          if (now - (firedAt.get(id) ?? 0) < cooldownMinutes * 60_000) continue;
          const filled = (text: string) => text.replaceAll("{path}", () => happening.path ?? "");
          if (remind) (happening.event === "answer" ? session.queued : said).push(filled(remind));
          if ((task && open({ id, text: filled(task) })) || remind) countFired(work, "rule", id);
          firedAt.set(id, now);
        }
      }
      const companions = companionsTask(work, happening);
      if (companions && open(companions)) countFired(work, "rule", "companions");
    }
    session.firedAt = [...firedAt];
    session.queued = [...new Set(session.queued)];
    return [...new Set(said)];
  });
}

/** The tasks that are still open. Those that are satisfied or too old are dropped. */
export function openTasks({ vault: { root, config }, now }: Work, session: Session): Task[] {
  return session.tasks = session.tasks.filter(({ openedAt, files }) =>
    now - openedAt < config.workflow.task_hours * 3_600_000 && !files?.every((file) => findPath(root, file))
  );
}

function newestMarker(text: string): string | undefined {
  const [pass, fail] = [VERIFY_PASS, VERIFY_FAIL].map((marker) => text.lastIndexOf(marker));
  return pass > fail ? VERIFY_PASS : fail >= 0 ? VERIFY_FAIL : undefined;
}

/** `{name}` is the name, without extension, that the pattern's first wildcard stands for. */
function companionsTask({ vault }: Work, { created, path }: Happening): Omit<Task, "openedAt"> | undefined {
  const { root, say, config: { workflow } } = vault;
  if (!created || !path || !workflow.presets.includes("companions")) return undefined;
  const files = Object.entries(workflow.companions).filter(([pattern]) => matchGlobs([pattern])(path)).flatMap(
    ([pattern, wanted]) => {
      const name = path.split("/").at(pattern.split(/[\\/]/).findIndex((part) => part.includes("*"))) ?? "";
      return wanted.map((file) => file.replaceAll("{name}", () => name.replace(/(?<=.)\.\w+$/, "")));
    },
  ).filter((file) => !findPath(root, file));
  const text = say(`${path} is new and needs ${files.join(", ")}.`, `${path} ist neu und braucht ${files.join(", ")}.`);
  return files.length > 0
    ? { id: `companions:${files.join(",")}`, text: withSkill(vault, "companions", text), files }
    : undefined;
}
