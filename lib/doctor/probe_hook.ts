import * as v from "valibot";
import type { Registration } from "../agents/claude/settings_text.ts";
import { PROJECT } from "../install/registrations.ts";
import { reasonOf } from "../system/files.ts";
import { nativePath } from "../system/paths.ts";
import { runProgram } from "../system/run_program.ts";
import { REINSTALL } from "./inspect_install.ts";

const answerSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ alive: v.literal(true), systemMessage: v.optional(v.string()) }),
);

/** Starts a hook as the client would, with a sample event. Silence is no proof: the hook has to say that it is alive. */
export async function probeHook(
  { event, handler }: Registration,
  root: string,
): Promise<{ ms: number; fault?: string }> {
  const cwd = nativePath(root);
  const [command, ...args] = [handler.command, ...handler.args].map((word) => word.replaceAll(PROJECT, () => cwd));
  const stdin = JSON.stringify({
    vault_hooks_probe: true,
    hook_event_name: event,
    session_id: "doctor",
    cwd,
    source: "startup",
    prompt: "Which notes need a review?",
    tool_name: "Bash",
    tool_input: { command: "git status" },
  });
  const timeoutMs = Math.min(Number(handler.timeout) || 30, 30) * 1000;
  const start = performance.now();
  let fault: string | undefined;
  try {
    const { code, timedOut, stdout, stderr } = await runProgram(command, args, {
      cwd,
      stdin,
      timeoutMs,
      env: { CLAUDE_PROJECT_DIR: cwd },
    });
    const answer = v.safeParse(answerSchema, stdout);
    // deno-lint-ignore no-control-regex
    const cause = stderr.replace(/\x1B\[[\d;]*m/g, "").trim().split("\n")[0] || "no message";
    if (timedOut) fault = `no answer within ${timeoutMs / 1000} s. ${REINSTALL}`;
    else if (code !== 0 || !answer.success) fault = `no proper answer (exit ${code}: ${cause}). ${REINSTALL}`;
    else if (answer.output.systemMessage) {
      const message = answer.output.systemMessage.replaceAll("vault-hooks: ", "").replace(
        /\. \S+ `vault-hooks doctor`.*/g,
        "",
      );
      fault = `${message}. Fix the cause, or run \`vault-hooks install\` again`;
    }
  } catch (error) {
    const remedy = command === "deno" ? "Put Deno on PATH, or install with --scope local" : REINSTALL;
    fault = `the runtime ${command} is missing or cannot start (${reasonOf(error)}). ${remedy}`;
  }
  return { ms: Math.round(performance.now() - start), fault };
}
