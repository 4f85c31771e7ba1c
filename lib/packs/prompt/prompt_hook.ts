import { defineHook } from "../../protocol/hook.ts";
import { promptContext } from "./prompt_context.ts";

export const promptHook = defineHook({
  name: "prompt_context",
  handle: ({ event, vault, agent }) => promptContext(vault, event.prompt, agent.skillFolders),
});
