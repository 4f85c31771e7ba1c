import type { Messages } from "../../messages/en.ts";
import type { Concern } from "./concern.ts";
import { describeConcern } from "./describe_concern.ts";

/** Advice goes to the agent and stops nothing. */
type Level = "deny" | "ask" | "advise";

const GRAVEST_FIRST: Level[] = ["deny", "ask", "advise"];

const LEVEL_OF: Record<Concern["kind"], Level> = {
  destroysVault: "deny",
  destroysHome: "deny",
  destroysDrive: "deny",
  createsInRoot: "deny",
  editsElsewhere: "deny",
  runsForbidden: "deny",
  deletesNotes: "ask",
  deletesIfCdFails: "ask",
  deletesOutside: "ask",
  deletesUnknown: "ask",
  discardsWork: "ask",
  dropsCommits: "ask",
  rewritesHistory: "ask",
  changesHooks: "ask",
  installsPackages: "ask",
  notChecked: "ask",
  policiesLost: "ask",
  searchesVault: "advise",
};

const CATASTROPHES: Concern["kind"][] = ["destroysVault", "destroysHome", "destroysDrive"];

/** The guard's answer to a call. */
export interface Verdict {
  decision: "deny" | "ask" | "silent";
  /** A sentence or two for each concern that counts. With "silent", they are advice. */
  reasons: string[];
  /** A last word after the reasons, where no config can lift the denial. */
  closing?: string;
}

/** The gravest of the concerns decide. */
export function verdictOn(concerns: Concern[], messages: Messages): Verdict {
  const level = GRAVEST_FIRST.find((level) => concerns.some(({ kind }) => LEVEL_OF[kind] === level));
  // A failure is told beside a denial too: it may be that of the exception which was meant to lift it.
  const told = concerns.filter(({ kind }) => LEVEL_OF[kind] === level || kind === "notChecked");
  const isCatastrophe = concerns.some(({ kind }) => CATASTROPHES.includes(kind));
  return {
    decision: level === "deny" || level === "ask" ? level : "silent",
    reasons: [...new Set(told.map((concern) => describeConcern(concern, messages)))],
    closing: isCatastrophe ? messages.guard.leaveToUser : undefined,
  };
}
