// Starts hooks from inside Pi, under Node.
import { type ChildProcess, spawn } from "node:child_process";
import { en } from "../../messages/en.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import type { HookEvent } from "../../protocol/event.ts";
import type { CommandLine } from "../../protocol/hook_command.ts";
import type { Trigger } from "../../protocol/trigger.ts";
import type { PiReply } from "./adapter.ts";
import type { PiContext } from "./api.ts";

/** A hook with one of its triggers, as the extension's file lists it. */
export interface PiHook extends CommandLine {
  name: string;
  trigger: Trigger;
}

/** The extension puts Pi's working folder for this. */
export const PI_FOLDER_PLACEHOLDER = "${PI_WORKING_FOLDER}";

/** The running hooks of one Pi. No failure is thrown, since a handler that throws would block the tool. */
export class HookProcesses {
  readonly #running = new Set<ChildProcess>();

  /** Gives the hook's reply, or undefined if it was stopped or has failed. A failure is told to the user. */
  async run(hook: PiHook, event: HookEvent, context: PiContext): Promise<PiReply | undefined> {
    try {
      const stdout = await this.#output(hook, JSON.stringify(event), context.cwd);
      const reply: PiReply | undefined = stdout === undefined ? undefined : JSON.parse(stdout);
      if (reply?.notice) tellUser(context, reply.notice);
      return reply;
    } catch (error) {
      tellUser(context, `vault-hooks: ${en.hooks.failed(hook.name, reasonOf(error, en))}`);
      return undefined;
    }
  }

  /** Ends them all, those in the background too. */
  stopAll(): void {
    for (const child of this.#running) child.kill();
    this.#running.clear();
  }

  #output(hook: PiHook, input: string, cwd: string): Promise<string | undefined> {
    const fillIn = (word: string) => word.replaceAll(PI_FOLDER_PLACEHOLDER, () => cwd);
    const timeout = hook.trigger.timeoutSeconds * 1000;
    const child = spawn(fillIn(hook.command), hook.args.map(fillIn), { timeout, windowsHide: true });
    this.#running.add(child);

    let stdout = "";
    let stderr = "";
    child.stdout.setEncoding("utf8").on("data", (text) => stdout += text);
    child.stderr.setEncoding("utf8").on("data", (text) => stderr += text);
    child.on("error", (error) => stderr += error.message);
    // A hook may end without reading its input; its exit code tells the rest.
    child.stdin.on("error", () => {}).end(input);

    return new Promise((resolve, reject) => {
      child.on("close", (code) => {
        const wasStopped = !this.#running.delete(child);
        if (wasStopped) resolve(undefined);
        else if (code === 0) resolve(stdout);
        else reject(new Error(stderr.trim() || `exit ${code}`));
      });
    });
  }
}

/** In print mode Pi shows no notice. */
function tellUser(context: PiContext, text: string): void {
  if (context.hasUI) context.ui.notify(text, "warning");
  else console.error("%s", text);
}
