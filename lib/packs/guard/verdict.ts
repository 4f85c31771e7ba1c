import { CONFIG_FILE } from "../../config/config_file.ts";
import type { Messages } from "../../messages/en.ts";
import type { Concern } from "./concern.ts";
import { describeConcern } from "./describe_concern.ts";
import { type Level, RULES } from "./rules.ts";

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
