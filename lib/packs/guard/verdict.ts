import { CONFIG_FILE } from "../../config/mod.ts";
import { type Messages, reasonOf, withFullStop } from "../../messages/mod.ts";
import { type Unreadable, withReasons } from "../../system/mod.ts";
import { isVisible } from "../../vault/mod.ts";
import type { Concern, Stake } from "./concern.ts";

const GRAVEST_FIRST: Level[] = ["deny", "ask", "advise"];

const CATASTROPHES: Concern["kind"][] = ["destroysVault", "destroysHome", "destroysDrive"];
const BEYOND_EXCEPTIONS = /^(?:destroy|hooks|unsure)\./;

/** The guard's answer to a call. */
export interface Verdict {
  decision: "deny" | "ask" | "silent";
  /** The ids of the rules that count. */
  rules: string[];
  /** A sentence or two for each concern that counts. With "silent", they are advice. */
  reasons: string[];
  /** A last word after the reasons, where no config can lift the denial. */
  closing?: string;
  /** How the user can let such a call through, where an exception can. */
  howToAllow?: string;
}

/** The gravest of the concerns decide. */
export function verdictOn(concerns: Concern[], messages: Messages): Verdict {
  const level = GRAVEST_FIRST.find((level) => concerns.some(({ kind }) => RULES[kind].level === level));
  // A failure is told beside a denial too: it may be that of the exception which was meant to lift it.
  const told = concerns.filter(({ kind }) => RULES[kind].level === level || kind === "notChecked");
  const rules = [...new Set(told.map(({ kind }) => RULES[kind].id))];
  const isCatastrophe = concerns.some(({ kind }) => CATASTROPHES.includes(kind));
  return {
    decision: level === "deny" || level === "ask" ? level : "silent",
    rules,
    reasons: [...new Set(told.map((concern) => describeConcern(concern, messages)))],
    howToAllow: rules.some((id) => BEYOND_EXCEPTIONS.test(id)) ? undefined : messages.guard.howToAllow(CONFIG_FILE),
    closing: isCatastrophe ? messages.guard.leaveToUser : undefined,
  };
}

/** A concern in words. */
function describeConcern(concern: Concern, messages: Messages): string {
  const { guard } = messages;
  switch (concern.kind) {
    case "destroysVault":
    case "destroysHome":
    case "deletesUnknown":
    case "searchesVault":
      return guard[concern.kind];
    case "destroysDrive":
      return guard.destroysDrive(concern.drive);
    case "deletesNotes":
      return describeDeletion(concern.stake, messages);
    case "deletesIfCdFails":
      return withGaps(guard[concern.kind](concern.stake), concern.stake.unreadable, messages);
    case "deletesOutside":
    case "replacesNotes":
    case "addsOverNotes":
    case "movesOntoOneName":
    case "emptiesOwnInput":
    case "printsNothingBack":
    case "emptiesNotes":
    case "overwritesInBulk":
      return guard[concern.kind](concern.paths);
    case "deletesInstructions":
      return guard.deletesInstructions(concern.path);
    case "discardsWork":
      return describeDiscard(concern.verb, messages);
    case "dropsCommits":
    case "rewritesHistory":
      return guard[concern.kind](concern.verb);
    case "changesHooks":
    case "changesChecker":
    case "changesGitPrograms":
      return guard[concern.kind](concern.what);
    case "createsInRoot":
    case "editsElsewhere":
      return guard[concern.kind](concern.path, concern.allowed);
    case "runsForbidden":
      return describeBan(concern, messages);
    case "installsPackages":
      return guard.installsPackages(concern.command);
    case "notChecked":
      return guard.notChecked(reasonOf(concern.error, messages));
    case "policiesLost":
      return guard.policiesLost(concern.problems);
  }
}

function describeDeletion(stake: Stake, messages: Messages): string {
  const sentence = withGaps(messages.guard.deletesNotes(stake), stake.unreadable, messages);
  const fitsTrash = stake.notes + stake.otherFiles > 0 && stake.places.some(isVisible);
  return fitsTrash ? `${sentence} ${messages.guard.useTrash}` : sentence;
}

function describeDiscard(verb: string, { guard }: Messages): string {
  return verb === "stash" ? guard.discardsWork(verb) : `${guard.discardsWork(verb)} ${guard.useStash}`;
}

function withGaps(sentence: string, unreadable: Unreadable[], messages: Messages): string {
  if (unreadable.length === 0) return sentence;
  return `${sentence} ${messages.guard.notAllCounted(withReasons(unreadable, messages))}`;
}

function describeBan(ban: Extract<Concern, { kind: "runsForbidden" }>, messages: Messages): string {
  const sentences = [messages.guard.runsForbidden(ban.command)];
  if (ban.reason) sentences.push(withFullStop(ban.reason));
  if (ban.instead) sentences.push(messages.guard.instead(ban.instead));
  return sentences.join(" ");
}

/** Advice goes to the agent and stops nothing. */
type Level = "deny" | "ask" | "advise";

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
