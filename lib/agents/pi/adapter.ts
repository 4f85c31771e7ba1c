// Pi has no hooks of its own. Our extension (`bridge.ts`) starts them, so the wire format is ours: the event as it is,
// and the reply as text.
import { PI_SKILLS, SKILLS } from "../../instructions/instruction_files.ts";
import type { Messages } from "../../messages/en.ts";
import type { Adapter } from "../../protocol/adapter.ts";
import type { HookEvent } from "../../protocol/event.ts";
import { noticeText, type Reply, withinBudget } from "../../protocol/reply.ts";
import type { Fields } from "../../system/json_fields.ts";
import { decodePiPrompt } from "./prompts.ts";

/** The extension that is shared through the vault. */
export const PROJECT_EXTENSION = ".pi/extensions/vault-hooks.ts";

/** A reply as the extension reads it. What a hook does not say is empty. */
export interface PiReply {
  context: string;
  standing: string;
  wake: string;
  notice: string;
  permission?: { decision: "ask" | "deny"; reason: string };
}

/** The hooks' side of the Pi extension. */
export const piAdapter: Adapter = {
  decode: (input) => input as Fields & HookEvent,
  decodePrompt: decodePiPrompt,
  encode: (_kind, reply, messages) => ({ stdout: JSON.stringify(asPiReply(reply, messages)) }),
  // Without a dialog, the extension turns a question into a refusal.
  can: { ask: true, wake: true },
  // Many point Pi at Claude Code's skills in its settings.
  skillFolders: [...PI_SKILLS, SKILLS],
  registeredIn: { vault: [PROJECT_EXTENSION], home: [".pi/agent/extensions"] },
  secretFiles: [],
  projectVariables: [],
};

function asPiReply(reply: Reply, messages: Messages): PiReply {
  const { context = [], standing = [], wake = [], permission } = reply;
  return {
    context: withinBudget(context, messages),
    standing: withinBudget(standing, messages),
    wake: withinBudget(wake, messages),
    notice: noticeText(reply, messages),
    permission: permission && { decision: permission.decision, reason: withinBudget(permission.reason, messages) },
  };
}
