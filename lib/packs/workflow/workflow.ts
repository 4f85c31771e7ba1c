// One process for each event, and one table of what it does, in order.
import { stripCode } from "../../markdown/strip_code.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import type { HookEvent } from "../../protocol/event.ts";
import { stateFolder } from "../../protocol/hook_options.ts";
import type { Reply } from "../../protocol/reply.ts";
import type { HookCall } from "../../protocol/run_hook.ts";
import { openDatabase } from "../../state/database.ts";
import { sessionStore } from "../../state/session_store.ts";
import { bullets } from "../../text/fit_context.ts";
import { vaultPath } from "../../vault/vault_path.ts";
import { applyRules, type Happening, openTasks } from "./apply_rules.ts";
import { startLoop, stopGates } from "./gates.ts";
import { freshSession, type Work, WORKFLOW } from "./session.ts";
import { notePrompt, noteSkill, settlePrompts } from "./stats.ts";
import { afterCall, beforeCall } from "./track_changes.ts";

type Step = (work: Work, event: HookEvent) => Reply | void | Promise<Reply | void>;

const KEPT_MS = 14 * 86_400_000;

/** The steps of each event. */
const STEPS: Record<string, Step[]> = {
  start: [prune, baseline],
  prompt: [newTurn, save, baseline, atPrompt],
  beforeTool: [beforeCall],
  afterTool: [afterTool, save],
  toolFailed: [afterTool, save],
  subagentStop: [afterAnswer],
  stop: [afterAnswer, save, stopGates, ({ db, vault }) => settlePrompts(db, vault)],
};

/** Runs an event's steps. One that fails says so, and the others go on. */
export async function workflow({ vault, event, options, now }: HookCall): Promise<Reply> {
  const { presets, rules, gates, autosave } = vault.config.workflow;
  const followsTools = autosave || presets.length + rules.length > 0 || gates.some((gate) => gate !== "tasks");
  if ("call" in event && !followsTools && event.call.kind !== "skill") return {};
  const db = openDatabase(stateFolder(options), WORKFLOW);
  try {
    const id = event.sessionId;
    const work: Work = { vault, db, id, store: sessionStore(db, id, freshSession), now: now.getTime() };
    const replies: Reply[] = [];
    for (const step of STEPS[event.kind]) {
      try {
        replies.push(await step(work, event) ?? {});
      } catch (error) {
        replies.push({
          notices: [`${vault.say("workflow failed", "workflow ist fehlgeschlagen")}: ${reasonOf(error)}`],
        });
      }
    }
    return {
      context: replies.flatMap(({ context = [] }) => context),
      notices: [...new Set(replies.flatMap(({ notices = [] }) => notices))],
    };
  } finally {
    db.close();
  }
}

function prune({ db, store, now }: Work): void {
  store.prune(now - KEPT_MS);
  db.run("DELETE FROM baselines WHERE at < ? AND session NOT IN (SELECT id FROM sessions)", now - 86_400_000);
}

async function baseline(work: Work): Promise<void> {
  const isTaken = () => work.db.get("SELECT 1 FROM baselines WHERE session = ?", work.id);
  if (work.vault.config.workflow.gates.includes("links") && !isTaken()) {
    await (await import("./left_behind.ts")).takeBaseline(work);
  }
}

function newTurn(work: Work, event: HookEvent): Reply {
  if (event.kind !== "prompt") return {};
  const prompt = event.prompt.text;
  if (event.prompt.kind === "machine") return {};
  work.store.update((session) => session.blocks = []);
  notePrompt(work, prompt);
  return { context: startLoop(work, prompt) };
}

function atPrompt(work: Work, event: HookEvent): Reply {
  if (event.kind !== "prompt") return {};
  const prompt = event.prompt.text;
  const [tasks, queued] = work.store.update((
    session,
  ) => [openTasks(work, session).map(({ text }) => text), session.queued.splice(0)]);
  const said = event.prompt.kind === "machine" ? [] : applyRules(work, [{ event: "prompt", text: prompt }]);
  const open = { head: `${work.vault.say("Open tasks", "Offene Aufgaben")}: ${tasks.length}`, lines: bullets(tasks) };
  return { context: [...[...queued, ...said].map((head) => ({ head })), ...tasks.length > 0 ? [open] : []] };
}

async function afterTool(work: Work, event: HookEvent): Promise<Reply> {
  if (event.kind !== "afterTool" && event.kind !== "toolFailed") return {};
  const { name: tool, subject: text } = event.call;
  const happenings = (await afterCall(work, event)).map((changed): Happening => ({
    event: "edit",
    tool,
    text,
    ...changed,
  }));
  if (event.kind === "afterTool") {
    if (event.call.kind === "skill") noteSkill(work, text);
    happenings.unshift({ event: "tool", tool, path: event.call.path && vaultPath(work.vault, event.call.path), text });
  }
  return { context: applyRules(work, happenings).map((head) => ({ head })) };
}

function afterAnswer(work: Work, event: HookEvent): void {
  if (event.kind !== "stop" && event.kind !== "subagentStop") return;
  // A phrase in code is no phrase, but a marker often stands in backticks.
  const markers = event.answer.match(/\[CODE-VERIFY-\w+\]/g) ?? [];
  applyRules(work, [{
    event: "answer",
    tool: event.kind === "subagentStop" ? event.agentType : undefined,
    text: [stripCode(event.answer), ...markers].join("\n"),
  }]);
}

async function save(work: Work, event: HookEvent): Promise<Reply> {
  if (!work.vault.config.workflow.autosave) return {};
  return {
    notices: await (await import("./autosave.ts")).autosave(work, { paced: "call" in event }),
  };
}
