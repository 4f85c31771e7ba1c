import { SKILLS } from "../../instructions/instruction_files.ts";
import type { Adapter } from "../../protocol/adapter.ts";
import { encodeReply } from "../common/encode_reply.ts";
import { decodeEvent } from "./decode_event.ts";
import { decodePrompt } from "./decode_text.ts";
import { PROJECT_VARIABLE, VAULT_SETTINGS } from "./names.ts";

/** Claude Code's wire format. */
export const claudeAdapter: Adapter = {
  decode: decodeEvent,
  decodePrompt,
  encode: encodeReply,
  can: { ask: true, wake: true },
  skillFolders: [SKILLS],
  registeredIn: { vault: Object.values(VAULT_SETTINGS), home: [".claude/settings.json"] },
  secretFiles: Object.values(VAULT_SETTINGS),
  projectVariables: [PROJECT_VARIABLE],
};
