// Pi has no hooks of its own. Our extension (`bridge.ts`) starts them, so the wire format is ours: the event as it is,
// and the reply as text.
import { PI_SKILLS, SKILLS } from "../../instructions/mod.ts";
import type { Messages } from "../../messages/mod.ts";
import { type Adapter, type HookEvent, noticeText, type Reply, withinBudget } from "../../protocol/mod.ts";
import type { Fields } from "../../system/mod.ts";
import { type Prompt, promptKind } from "../../text/mod.ts";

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

/** The extension wakes Pi with a user message. This start tells it from what the user typed. */
export const WAKE_PREFIX = "[vault-hooks]";

/** Pi puts a skill's whole text in place of the command that names it. */
const EXPANDED_SKILL = /^<skill name="([^"]+)"[^]*<\/skill>\s*/;

/** A prompt of Pi as it was typed, with what it is. */
export function decodePiPrompt(expanded: string): Prompt {
  const text = expanded.replace(EXPANDED_SKILL, "/$1 ");
  return { text, kind: text.trimStart().startsWith(WAKE_PREFIX) ? "machine" : promptKind(text) };
}
