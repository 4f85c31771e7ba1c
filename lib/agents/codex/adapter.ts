import { CODEX_SKILLS } from "../../instructions/instruction_files.ts";
import type { Adapter } from "../../protocol/adapter.ts";
import { encodeReply } from "../common/encode_reply.ts";
import { decodeCodexEvent } from "./decode_event.ts";
import { CONFIG_FILE, HOOKS_FILE } from "./names.ts";
import { decodeCodexPrompt } from "./prompts.ts";

/** Codex's wire format. */
export const codexAdapter: Adapter = {
  decode: decodeCodexEvent,
  decodePrompt: decodeCodexPrompt,
  encode: encodeReply,
  // A hook that asks counts as failed, and the call runs.
  can: { ask: false, wake: false },
  skillFolders: CODEX_SKILLS,
  registeredIn: { vault: [HOOKS_FILE, CONFIG_FILE], home: [HOOKS_FILE, CONFIG_FILE] },
  secretFiles: [CONFIG_FILE],
  projectVariables: [],
};
