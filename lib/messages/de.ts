import afterChange from "./de/after_change.ts";
import agents from "./de/agents.ts";
import briefing from "./de/briefing.ts";
import check from "./de/check.ts";
import checker from "./de/checker.ts";
import config from "./de/config.ts";
import doctor from "./de/doctor.ts";
import files from "./de/files.ts";
import guard from "./de/guard.ts";
import history from "./de/history.ts";
import hooks from "./de/hooks.ts";
import install from "./de/install.ts";
import links from "./de/links.ts";
import memory from "./de/memory.ts";
import move from "./de/move.ts";
import notes from "./de/notes.ts";
import prompt from "./de/prompt.ts";
import rulebook from "./de/rulebook.ts";
import shell from "./de/shell.ts";
import undo from "./de/undo.ts";
import watch from "./de/watch.ts";
import workflow from "./de/workflow.ts";
import type { Messages } from "./en.ts";

/** All that the product says, in German. */
export const de = {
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
} satisfies Messages;
