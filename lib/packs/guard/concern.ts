import type { Loss } from "../../messages/en/guard.ts";
import type { Unreadable } from "../../system/look.ts";

/** What deleting some paths of the vault would cost. */
export interface Stake extends Loss {
  /** What may hold more files, or more links to them. */
  unreadable: Unreadable[];
}

/** A vault path whose content is written over, and how. */
export interface Overwrite {
  kind:
    | "replacesNotes"
    | "addsOverNotes"
    | "movesOntoOneName"
    | "emptiesOwnInput"
    | "printsNothingBack"
    | "emptiesNotes"
    | "overwritesInBulk";
  path: string;
}

/** What the guard has against a call. Paths and commands are spelled as people read them. */
export type Concern =
  | { kind: "destroysVault" | "destroysHome" }
  | { kind: "destroysDrive"; drive: string }
  | { kind: "deletesNotes" | "deletesIfCdFails"; stake: Stake }
  | { kind: "deletesOutside"; paths: string[] }
  | { kind: "deletesUnknown" }
  | { kind: "deletesInstructions"; path: string }
  | { kind: Overwrite["kind"]; paths: string[] }
  | { kind: "discardsWork" | "dropsCommits" | "rewritesHistory"; verb: string }
  | { kind: "changesHooks" | "changesChecker" | "changesGitPrograms"; what: string }
  | { kind: "createsInRoot" | "editsElsewhere"; path: string; allowed: string[] }
  | { kind: "runsForbidden"; command: string; reason?: string; instead?: string }
  | { kind: "installsPackages"; command: string }
  | { kind: "searchesVault" }
  | { kind: "notChecked"; error: unknown }
  | { kind: "policiesLost"; problems: string[] };

/** Runs one check. Its failure is a concern like any other, so that what the other checks find still counts. */
export function attempt(check: () => Concern[]): Concern[] {
  try {
    return check();
  } catch (error) {
    return [{ kind: "notChecked", error }];
  }
}
