// TODO
export { autosaveProblems } from "./autosave.ts";
export { openRepository, type Repository } from "./git.ts";
export { WORKFLOW } from "./session.ts";
export { readStats, settlePrompts, type Stats } from "./stats.ts";
export { workflowHook } from "./workflow_hook.ts";
