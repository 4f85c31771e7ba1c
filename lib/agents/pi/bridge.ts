// The Pi extension. It runs inside Pi, under Node, and only translates: Pi's events to the hooks' and their answers back.
import { type ChildProcess, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { asTyped } from "../../protocol/prompt_kind.ts";
import type { Registration } from "../claude/settings_text.ts";

type Fields = Record<string, unknown>;
type Content = string | { type: string; text?: string }[];

interface Context {
  cwd: string;
  hasUI: boolean;
  ui: { notify(text: string, level: string): void; confirm(title: string, message: string): Promise<boolean> };
  sessionManager: { getSessionId(): string; getSessionFile(): string | undefined };
}

interface ToolEvent {
  toolName: string;
  toolCallId: string;
  input: Fields;
  content: Exclude<Content, string>;
  isError: boolean;
}

interface Pi {
  on<Event>(name: string, handler: (event: Event, context: Context) => unknown): void;
  sendUserMessage(text: string, options: { deliverAs: string }): void;
}

interface Answer {
  hookSpecificOutput?: { additionalContext?: string; permissionDecision?: string; permissionDecisionReason?: string };
  reason?: string;
  systemMessage?: string;
  systemPrompt?: string;
}

const TOOLS = new Map([["bash", "Bash"], ["powershell", "PowerShell"], ["edit", "Edit"], ["write", "Write"], [
  "read",
  "Read",
]]);
const SOURCES = new Map([["new", "clear"], ["resume", "resume"], ["fork", "fork"], ["reload", "fork"]]);

const joined = (texts: (string | undefined)[]) => texts.filter(Boolean).join("\n\n");
const contextOf = (answers: Answer[]) => joined(answers.map((answer) => answer.hookSpecificOutput?.additionalContext));
const textOf = (content: Content) => typeof content === "string" ? content : joined(content.map(({ text }) => text));

/** Makes the extension for some registered hooks. */
export function bridge(hooks: Registration[]): (pi: Pi) => void {
  return (pi) => {
    const children = new Set<ChildProcess>();
    const calls = new Map<string, { originalFile: string | null; advice: string; at: number }>();
    let [waiting, answer, continued] = ["", "", false];

    function start({ handler }: Registration, event: Fields, context: Context): Promise<Answer> {
      const [command, ...args] = [handler.command, ...handler.args].map((word) =>
        word.replaceAll("${CLAUDE_PROJECT_DIR}", () => context.cwd)
      );
      const { hasUI, ui } = context;
      const tell = (text: string) => hasUI ? ui.notify(text, "warning") : console.error("%s", text);
      return new Promise((done) => {
        const child = spawn(command, args, { timeout: Number(handler.timeout) * 1000, windowsHide: true });
        const output = { stdout: "", stderr: "" };
        for (const name of ["stdout", "stderr"] as const) {
          child[name].setEncoding("utf8").on("data", (text) => output[name] += text);
        }
        child.stdin.on("error", () => {}).end(JSON.stringify(event));
        children.add(child);
        child.on("error", (error) => output.stderr += error.message).on("close", (code) => {
          if (!children.delete(child)) return done({});
          try {
            if (code === 2 && handler.asyncRewake) {
              pi.sendUserMessage(`[vault-hooks] ${output.stderr}`, { deliverAs: "followUp" });
            } else if (code !== 0) throw new Error(output.stderr.trim() || `exit ${code}`);
            const reply: Answer = JSON.parse(output.stdout || "{}");
            if (reply.systemMessage) tell(reply.systemMessage);
            done(reply);
          } catch (error) {
            tell(`vault-hooks: a ${event.hook_event_name} hook failed (${error}). Run \`vault-hooks doctor\`.`);
            done({});
          }
        });
      });
    }

    /** Runs an event's hooks at once and gives their answers. Those that wake are left running, and only with `wakers`. */
    function fire(name: string, fields: Fields, context: Context, { wakers = false } = {}): Promise<Answer[]> {
      const { cwd, sessionManager } = context;
      const event = {
        client: "pi",
        hook_event_name: name,
        cwd,
        session_id: sessionManager.getSessionId(),
        transcript_path: sessionManager.getSessionFile(),
        ...fields,
      };
      const subject = String(fields.tool_name ?? fields.source);
      const due = hooks.filter(({ event, matcher, handler }) =>
        event === name && (matcher?.split("|").includes(subject) ?? true) && Boolean(handler.asyncRewake) === wakers
      );
      const running = due.map((hook) => start(hook, event, context));
      return Promise.all(wakers ? [] : running);
    }

    function toolFields({ toolName, toolCallId, input }: ToolEvent, { cwd }: Context): Fields & { tool_input: Fields } {
      const file_path = typeof input.path === "string"
        ? resolve(cwd, input.path.replace(/^@/, "").replace(/^~(?=\/)/, homedir))
        : undefined;
      const new_string = Array.isArray(input.edits) ? joined(input.edits.map((edit) => edit?.newText)) : undefined;
      return {
        tool_name: TOOLS.get(toolName) ?? toolName,
        tool_use_id: toolCallId,
        tool_input: { ...input, file_path, new_string },
      };
    }

    pi.on<{ reason: string }>("session_start", async ({ reason }, context) => {
      const fields = { source: SOURCES.get(reason) ?? "startup" };
      fire("SessionStart", fields, context, { wakers: true });
      waiting = contextOf(await fire("SessionStart", fields, context));
    });
    pi.on<{ prompt?: string; systemPrompt: string }>(
      "before_agent_start",
      async ({ prompt = "", systemPrompt }, context) => {
        const answers = await fire("UserPromptSubmit", { prompt: asTyped(prompt) }, context);
        const content = joined([waiting, contextOf(answers)]);
        [waiting, continued] = ["", false];
        return {
          systemPrompt: joined([systemPrompt, ...answers.map((answer) => answer.systemPrompt)]),
          message: content ? { customType: "vault-hooks", content, display: false } : undefined,
        };
      },
    );
    pi.on<ToolEvent>("tool_call", async (event, context) => {
      const fields = toolFields(event, context);
      const answers = await fire("PreToolUse", fields, context);
      for (
        const { permissionDecision: decision, permissionDecisionReason: reason = "" } of answers.map((answer) =>
          answer.hookSpecificOutput ?? {}
        )
      ) {
        if (
          decision === "deny" ||
          (decision === "ask" && !(context.hasUI && await context.ui.confirm("Allow this call?", reason)))
        ) {
          return { block: true, reason };
        }
      }
      const originalFile = /edit|write/.test(event.toolName) ? textAt(String(fields.tool_input.file_path)) : null;
      calls.set(event.toolCallId, { originalFile, advice: contextOf(answers), at: Date.now() });
    });
    pi.on<ToolEvent>("tool_result", async (event, context) => {
      const { originalFile = null, advice, at = Date.now() } = calls.get(event.toolCallId) ?? {};
      calls.delete(event.toolCallId);
      const tool_response = { originalFile, type: originalFile === null ? "create" : "update" };
      const fields = { ...toolFields(event, context), tool_response, duration_ms: Date.now() - at };
      const text = joined([
        advice,
        contextOf(await fire(event.isError ? "PostToolUseFailure" : "PostToolUse", fields, context)),
      ]);
      return text ? { content: [...event.content, { type: "text", text }] } : undefined;
    });
    pi.on<{ message: { role: string; content: Content } }>("message_end", ({ message }) => {
      if (message.role === "assistant") answer = textOf(message.content);
    });
    pi.on<{ entries: unknown[]; outcome: string }>("agent_before_settle", async ({ entries, outcome }, context) => {
      if (outcome !== "completed") return undefined;
      const content = joined(
        (await fire("Stop", { last_assistant_message: answer, stop_hook_active: continued }, context)).map((
          { reason },
        ) => reason),
      );
      continued = content !== "";
      return continued
        ? {
          entries: [...entries, { type: "custom_message", customType: "vault-hooks", content, display: true }],
          continue: true,
        }
        : undefined;
    });
    pi.on("agent_settled", (_, context) => void fire("Stop", {}, context, { wakers: true }));
    pi.on("session_before_compact", async (_, context) => void await fire("PreCompact", {}, context));
    pi.on<{ compactionEntry: { summary: string } }>("session_compact", async ({ compactionEntry }, context) => {
      await fire("PostCompact", { compact_summary: compactionEntry.summary }, context);
      waiting = contextOf(await fire("SessionStart", { source: "compact" }, context));
    });
    pi.on("session_shutdown", async (_, context) => {
      for (const child of children) child.kill();
      children.clear();
      await fire("SessionEnd", {}, context);
    });
  };
}

function textAt(path: string): string | null {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return null; // A new file. A handler that throws would block the tool.
  }
}
