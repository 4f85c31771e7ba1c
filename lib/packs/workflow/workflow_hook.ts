import { defineHook } from "../../protocol/hook.ts";
import { stateFolder } from "../../protocol/hook_options.ts";
import { probeDatabase } from "../../state/probe_database.ts";
import { mayConcernWorkflow } from "./interest.ts";
import { WORKFLOW } from "./session.ts";

export const workflowHook = defineHook({
  name: "workflow",
  async handle(call) {
    if ("call" in call.event && !await mayConcernWorkflow(call.vault, call.event)) return {};
    return (await import("./workflow.ts")).workflow(call);
  },
  probe: ({ options }) => probeDatabase(stateFolder(options), WORKFLOW),
});
