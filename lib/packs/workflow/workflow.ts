// One process for each event, and one table of what it does, in order.
import { stripCode } from "../../markdown/strip_code.ts";
import { type HookEvent, toolFile, toolInput } from "../../protocol/event.ts";
import { promptKind } from "../../protocol/prompt_kind.ts";
import type { Reply } from "../../protocol/reply.ts";
import { openDatabase } from "../../state/database.ts";
import { sessionStore } from "../../state/session_store.ts";
import { reasonOf } from "../../system/files.ts";
import { bullets } from "../../text/fit_context.ts";
import { type Vault, vaultPath } from "../../vault/open_vault.ts";
import { applyRules, type Happening, openTasks } from "./apply_rules.ts";
import { startLoop, stopGates } from "./gates.ts";
import { freshSession, type Work, WORKFLOW } from "./session.ts";
import { notePrompt, noteSkill, settlePrompts } from "./stats.ts";
import { afterCall, beforeCall } from "./track_changes.ts";

type Step = (work: Work, event: HookEvent) => Reply | void | Promise<Reply | void>;

const KEPT_MS = 14 * 86_400_000;

/** The steps of each event. */
export const STEPS: Record<string, Step[]> = {
  SessionStart: [prune, baseline],
  UserPromptSubmit: [newTurn, save, baseline, atPrompt],
  PreToolUse: [beforeCall],
  PostToolUse: [afterTool, save],
  PostToolUseFailure: [afterTool, save],
  SubagentStop: [afterAnswer],
  Stop: [afterAnswer, save, stopGates, ({ db, vault }) => settlePrompts(db, vault)],
};

/** Runs an event's steps. One that fails says so, and the others go on. */
export async function workflow(vault: Vault, state: string, event: HookEvent, now: Date): Promise<Reply> {
  const { presets, rules, gates, autosave } = vault.config.workflow;
  const followsTools = autosave || presets.length + rules.length > 0 || gates.some((gate) => gate !== "tasks");
  if (event.hook_event_name.includes("ToolUse") && !followsTools && event.tool_name !== "Skill") return {};
  const db = openDatabase(state, WORKFLOW, { mode: "create" });
  try {
    const id = event.session_id;
    const work: Work = { vault, db, id, store: sessionStore(db, id, freshSession), now: now.getTime() };
    const replies: Reply[] = [];
    for (const step of STEPS[event.hook_event_name]) {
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

function newTurn(work: Work, { prompt }: HookEvent): Reply {
  if (promptKind(prompt) === "machine") return {};
  work.store.update((session) => session.blocks = []);
  notePrompt(work, prompt);
  return { context: startLoop(work, prompt) };
}

function atPrompt(work: Work, { prompt }: HookEvent): Reply {
  const [tasks, queued] = work.store.update((
    session,
  ) => [openTasks(work, session).map(({ text }) => text), session.queued.splice(0)]);
  const said = promptKind(prompt) === "machine" ? [] : applyRules(work, [{ event: "prompt", text: prompt }]);
  const open = { head: `${work.vault.say("Open tasks", "Offene Aufgaben")}: ${tasks.length}`, lines: bullets(tasks) };
  return { context: [...[...queued, ...said].map((head) => ({ head })), ...tasks.length > 0 ? [open] : []] };
}

async function afterTool(work: Work, event: HookEvent): Promise<Reply> {
  const tool = event.tool_name;
  const [written, asked] = [["content", "new_string"], ["command", "query", "url", "skill", "prompt"]]
    .map((names) => names.map((name) => toolInput(event, name)).find(Boolean));
  const happenings = (await afterCall(work, event)).map((changed): Happening => ({
    event: "edit",
    tool,
    text: written ?? asked,
    ...changed,
  }));
  if (event.hook_event_name === "PostToolUse") {
    if (tool === "Skill" && asked) noteSkill(work, asked);
    const path = toolFile(event) ? vaultPath(work.vault, toolFile(event)) : undefined;
    happenings.unshift({ event: "tool", tool, path, text: asked ?? written ?? JSON.stringify(event.tool_input) });
  }
  return { context: applyRules(work, happenings).map((head) => ({ head })) };
}

function afterAnswer(work: Work, { hook_event_name, agent_type, last_assistant_message: text }: HookEvent): void {
  // Compaction's summary is no answer, though it may quote an old marker.
  if (hook_event_name === "SubagentStop" && agent_type === "") return;
  // A phrase in code is no phrase, but a marker often stands in backticks.
  const markers = text.match(/\[CODE-VERIFY-\w+\]/g) ?? [];
  applyRules(work, [{
    event: "answer",
    tool: agent_type || undefined,
    text: [stripCode(text), ...markers].join("\n"),
  }]);
}

async function save(work: Work, { hook_event_name }: HookEvent): Promise<Reply> {
  if (!work.vault.config.workflow.autosave) return {};
  return {
    notices: await (await import("./autosave.ts")).autosave(work, { paced: hook_event_name.includes("ToolUse") }),
  };
}
