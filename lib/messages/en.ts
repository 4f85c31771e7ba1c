import afterChange from "./en/after_change.ts";
import agents from "./en/agents.ts";
import briefing from "./en/briefing.ts";
import check from "./en/check.ts";
import checker from "./en/checker.ts";
import config from "./en/config.ts";
import doctor from "./en/doctor.ts";
import files from "./en/files.ts";
import guard from "./en/guard.ts";
import history from "./en/history.ts";
import hooks from "./en/hooks.ts";
import install from "./en/install.ts";
import links from "./en/links.ts";
import memory from "./en/memory.ts";
import move from "./en/move.ts";
import notes from "./en/notes.ts";
import prompt from "./en/prompt.ts";
import rulebook from "./en/rulebook.ts";
import shell from "./en/shell.ts";
import undo from "./en/undo.ts";
import watch from "./en/watch.ts";
import workflow from "./en/workflow.ts";

/** All that the product says, in English, with a file for each subject. Entries are whole sentences or clauses. */
export const en = {
  afterChange,
  agents,
  briefing,
  check,
  checker,
  config,
  doctor,
  files,
  guard,
  history,
  hooks,
  install,
  links,
  memory,
  move,
  notes,
  prompt,
  rulebook,
  shell,
  undo,
  watch,
  workflow,
};

/** What every language has to say. */
export type Messages = typeof en;
