import type { EventOf } from "../../protocol/event.ts";
import type { Reply } from "../../protocol/reply.ts";
import type { HookCall } from "../../protocol/run_hook.ts";
import type { Say } from "../../vault/outgoing.ts";
import { judgeEdit, judgeLine } from "./judge.ts";
import { type Concern, surroundings } from "./surroundings.ts";

/** Asks about or refuses a tool call that would lose work. It never allows: on a harmless call it is silent. */
export async function guard({ vault, event, env }: HookCall<EventOf<"beforeTool">>): Promise<Reply> {
  const around = surroundings(vault, event.cwd, env);
  const { call } = event;
  if (call.kind === "shell") {
    return replyTo((await judgeLine(call.name, call.dialect, call.line, around)).concerns, vault.say);
  }
  if (call.kind !== "edit") return {};
  return replyTo(call.files.flatMap((file) => judgeEdit(call.name, file.path, around)), vault.say);
}

/** The gravest of the concerns decide. */
export function replyTo(concerns: Concern[], say: Say): Reply {
  const level = (["deny", "ask", "advise"] as const).find((level) =>
    concerns.some((concern) => concern.level === level)
  );
  if (!level) return {};
  const reasons = new Set(concerns.filter((concern) => concern.level === level).map(({ reason }) => reason));
  const lines = [...reasons].map((reason) => ({
    head: `vault-hooks: ${say("this call", "dieser Aufruf")} ${reason.replace(/\.$/, "")}.`,
  }));
  if (level === "advise") return { context: lines };
  if (level === "deny" && concerns.some((concern) => concern.level === "deny" && concern.firm)) {
    lines.push({
      head: say("If that is meant, the user has to do it.", "Wenn das gewollt ist, muss der Nutzer es selbst tun."),
    });
  }
  return { permission: { decision: level, reason: lines } };
}
