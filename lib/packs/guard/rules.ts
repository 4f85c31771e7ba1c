import type { Concern } from "./concern.ts";

/** Advice goes to the agent and stops nothing. */
export type Level = "deny" | "ask" | "advise";

/** The rule behind each concern. Its id is released: `explain` prints it, and docs/guard.md lists it. */
export const RULES: Record<Concern["kind"], { id: string; level: Level }> = {
  destroysVault: { id: "destroy.vault", level: "deny" },
  destroysHome: { id: "destroy.home", level: "deny" },
  destroysDrive: { id: "destroy.drive", level: "deny" },

  deletesNotes: { id: "delete.bulk", level: "ask" },
  deletesIfCdFails: { id: "delete.failed-cd", level: "ask" },
  deletesOutside: { id: "delete.outside", level: "ask" },
  deletesUnknown: { id: "delete.unknown", level: "ask" },
  deletesInstructions: { id: "delete.instructions", level: "ask" },

  replacesNotes: { id: "overwrite.note", level: "ask" },
  addsOverNotes: { id: "overwrite.add", level: "ask" },
  movesOntoOneName: { id: "overwrite.one-name", level: "ask" },
  emptiesOwnInput: { id: "overwrite.own-input", level: "ask" },
  printsNothingBack: { id: "overwrite.no-output", level: "ask" },
  emptiesNotes: { id: "overwrite.empty", level: "ask" },
  overwritesInBulk: { id: "overwrite.bulk", level: "ask" },

  discardsWork: { id: "git.discard", level: "ask" },
  dropsCommits: { id: "git.drop-commits", level: "ask" },
  rewritesHistory: { id: "git.rewrite", level: "ask" },

  changesHooks: { id: "hooks.own-files", level: "ask" },
  changesChecker: { id: "hooks.checker", level: "ask" },
  changesGitPrograms: { id: "hooks.git", level: "ask" },

  createsInRoot: { id: "policy.root-files", level: "deny" },
  editsElsewhere: { id: "policy.edit-only", level: "deny" },
  runsForbidden: { id: "policy.forbid", level: "deny" },
  installsPackages: { id: "policy.ask-installs", level: "ask" },
  searchesVault: { id: "policy.search-advice", level: "advise" },

  notChecked: { id: "unsure.failure", level: "ask" },
  policiesLost: { id: "unsure.config", level: "ask" },
};
