import type { Messages } from "../../messages/en.ts";
import { reasonOf } from "../../messages/localized_error.ts";
import { withFullStop } from "../../messages/punctuation.ts";
import { type Unreadable, withReasons } from "../../system/look.ts";
import { isVisible } from "../../vault/vault_path.ts";
import type { Concern, Stake } from "./concern.ts";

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
