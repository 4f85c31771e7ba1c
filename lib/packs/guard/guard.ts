import { type HookEvent, toolFile, toolInput } from "../../protocol/event.ts";
import type { Reply } from "../../protocol/reply.ts";
import { dialectOf } from "../../shell/dialect_of.ts";
import type { Say, Vault } from "../../vault/open_vault.ts";
import { judgeEdit, judgeLine } from "./judge.ts";
import { type Concern, surroundings } from "./surroundings.ts";

/** Asks about or refuses a tool call that would lose work. It never allows: on a harmless call it is silent. */
export async function guard(vault: Vault, event: HookEvent, env: (name: string) => string | undefined): Promise<Reply> {
  const around = surroundings(vault, event.cwd, env);
  const tool = event.tool_name;
  const dialect = dialectOf(tool);
  if (dialect) {
    return replyTo((await judgeLine(tool, dialect, toolInput(event, "command"), around)).concerns, vault.say);
  }
  return /Edit|Write/.test(tool) && toolFile(event) ? replyTo(judgeEdit(tool, toolFile(event), around), vault.say) : {};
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
