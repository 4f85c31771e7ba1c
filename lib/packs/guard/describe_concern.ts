import type { Messages } from "../../messages/en.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import { withFullStop } from "../../messages/punctuation.ts";
import { type Unreadable, withReasons } from "../../system/look.ts";
import type { Concern } from "./concern.ts";

/** A concern in words. */
export function describeConcern(concern: Concern, messages: Messages): string {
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
    case "deletesIfCdFails":
      return withGaps(guard[concern.kind](concern.stake), concern.stake.unreadable, messages);
    case "deletesOutside":
      return guard.deletesOutside(concern.paths);
    case "discardsWork":
    case "dropsCommits":
    case "rewritesHistory":
      return guard[concern.kind](concern.verb);
    case "changesHooks":
      return guard.changesHooks(concern.what);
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
