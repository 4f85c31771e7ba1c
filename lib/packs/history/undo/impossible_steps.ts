import type { Ledger } from "../../../changes/ledger.ts";
import { type Difference, isKept, sameContent } from "../../../changes/version.ts";
import { foldersAbove } from "../../../vault/vault_path.ts";
import type { LeftPath, LeftReason, UndoPlan } from "./undo_plan.ts";

/** A plan without the steps that could not be done, or not be undone. Those paths are left, and named. */
export function withoutImpossibleSteps(ledger: Ledger, plan: UndoPlan): UndoPlan {
  const stepAt = new Map(plan.steps.map((step) => [step.path, step]));
  const isPlainMove = (step: Difference) =>
    step.movedFrom !== undefined && !step.before && sameContent(step.after, stepAt.get(step.movedFrom)?.before);
  const movedAway = new Set(plan.steps.filter(isPlainMove).map((step) => step.movedFrom));

  const reasons = new Map<string, LeftReason>();
  // A file that was moved onto one whose content was not kept can still go back. It leaves an empty place.
  const emptyPlaces = new Map<string, LeftReason>();
  for (const step of plan.steps) {
    if (!isKept(step.after) && !isPlainMove(step)) {
      const reason: LeftReason = { kind: "notKept", why: step.after?.notKept ?? "pending" };
      (movedAway.has(step.path) ? emptyPlaces : reasons).set(step.path, reason);
    } else if (!isKept(step.before) && !movedAway.has(step.path)) {
      reasons.set(step.path, { kind: "irreversible" });
    } else if (step.after && isWayBlocked(ledger, step.path, stepAt)) {
      reasons.set(step.path, { kind: "blocked" });
    }
  }

  const dropped = withPartners(plan.steps, new Set(reasons.keys()));
  // The entries stand newest first, so the earliest at each path wins.
  const earliestAt = new Map(plan.reversed.map((entry) => [entry.path, entry]));
  const left = [...dropped.union(emptyPlaces)].map((path): LeftPath => ({
    path,
    reason: reasons.get(path) ?? emptyPlaces.get(path) ?? { kind: "blocked" },
    entry: earliestAt.get(path),
  }));
  const possible = plan.steps.filter((step) => !dropped.has(step.path));
  return {
    steps: possible.map((step) => emptyPlaces.has(step.path) ? { ...step, after: undefined } : step),
    merged: plan.merged,
    reversed: plan.reversed.filter((entry) => !dropped.has(entry.path)),
    left: [...plan.left, ...left],
  };
}

/** Some paths, and all that are tied to them by moves: a file must not leave its place unless it reaches the other. */
export function withPartners(steps: Difference[], paths: Set<string>): Set<string> {
  const partners = new Map<string, string[]>();
  for (const { path, movedFrom } of steps) {
    if (movedFrom === undefined) continue;
    partners.set(path, [...partners.get(path) ?? [], movedFrom]);
    partners.set(movedFrom, [...partners.get(movedFrom) ?? [], path]);
  }
  const all = new Set(paths);
  // A set's loop also visits what is added to it meanwhile.
  for (const path of all) partners.get(path)?.forEach((partner) => all.add(partner));
  return all;
}

/** Whether a file or link will stand where a folder has to be. */
function isWayBlocked(ledger: Ledger, path: string, stepAt: Map<string, Difference>): boolean {
  return foldersAbove(path).some((folder) => {
    const version = stepAt.has(folder) ? stepAt.get(folder)?.after : ledger.states.versionAt(folder);
    return version !== undefined && version.type !== "folder";
  });
}
