import { defineHook } from "../../protocol/hook.ts";
import { stateFolder } from "../../protocol/hook_options.ts";
import { recall } from "./recall.ts";

export const recallHook = defineHook({
  name: "memory_recall",
  concerns: ({ prompt }) => prompt.kind === "request" || prompt.kind === "command",
  handle: ({ event, vault, options, now }) => recall(vault, stateFolder(options), event, now),
});
