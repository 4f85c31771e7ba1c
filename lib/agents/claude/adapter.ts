import type { Adapter } from "../../protocol/adapter.ts";
import { decodeEvent } from "./decode_event.ts";
import { decodePrompt } from "./decode_text.ts";
import { encodeReply } from "./encode_reply.ts";
import { PROJECT_VARIABLE, VAULT_SETTINGS } from "./names.ts";

/** Claude Code's wire format. */
export const claudeAdapter: Adapter = {
  decode: decodeEvent,
  decodePrompt,
  encode: encodeReply,
  registeredIn: { vault: Object.values(VAULT_SETTINGS), home: [".claude/settings.json"] },
  secretFiles: Object.values(VAULT_SETTINGS),
  projectVariables: [PROJECT_VARIABLE],
};
