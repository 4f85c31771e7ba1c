// Works out what an undo would do, file by file. It plays the entries backwards on the ledger's last states.
import type { Entry } from "../../../changes/journal.ts";
import type { Ledger } from "../../../changes/ledger.ts";
import { isKept, isOfFolder, sameContent, sameVersion, type Version } from "../../../changes/version.ts";
import { VersionReader } from "../../../changes/version_reader.ts";
import { withoutImpossibleSteps } from "./impossible_steps.ts";
import { isSafePath } from "./may_write.ts";
import { reverseText } from "./reverse_text.ts";
import type { UndoSelection } from "./select_for_undo.ts";
import type { LeftPath, LeftReason, UndoPlan } from "./undo_plan.ts";

/** What a path holds at one point of the replay. It travels with its file when a move is reversed. */
interface Slot {
  version?: Version;
  /** Where this file is on disk. Absent if it comes from the ledger. */
  origin?: string;
  isMerged?: boolean;
  /** The entries that were reversed in its content. */
  reversed: Entry[];
  left?: Omit<LeftPath, "path">;
}

/** Plans to take back entries. The ledger has to be up to date. Merged texts are stored; nothing else is written. */
export function planUndo(ledger: Ledger, selection: UndoSelection): UndoPlan {
  const replay = new Replay(ledger);
  const safe = selection.entries.filter((entry) => isSafePath(entry.path) && isSafePath(entry.movedFrom ?? entry.path));
  const removalOf = removalsOfMoves(safe, ledger.journal.removalsFromOutside(safe[0]?.id ?? 0));
  for (const entry of safe.toReversed()) replay.reverse(entry, removalOf.get(entry));

  const plan = replay.plan();
  const isSafe = new Set(safe);
  for (const entry of selection.entries) {
    if (!isSafe.has(entry)) plan.left.push({ path: entry.path, reason: { kind: "unsafe" } });
  }
  const doubtful = new Set(selection.doubtful.filter((entry) => !isOfFolder(entry)).map((entry) => entry.path));
  for (const path of doubtful) plan.left.push({ path, reason: { kind: "unsure" } });
  return withoutImpossibleSteps(ledger, plan);
}

/** For each arrival of a moved file, the entry of its removal; unless the user has removed that file since. */
function removalsOfMoves(entries: Entry[], byUser: Entry[]): Map<Entry, Entry> {
  const lastRemovedByUser = new Map(byUser.map((removal) => [removal.path, removal.id]));
  const latestAt = new Map<string, Entry>();
  const removals = new Map<Entry, Entry>();
  for (const entry of entries) {
    const source = entry.movedFrom === undefined ? undefined : latestAt.get(entry.movedFrom);
    const isStillThere = (lastRemovedByUser.get(entry.path) ?? 0) < entry.id;
    if (source && !source.after && isStillThere) removals.set(entry, source);
    latestAt.set(entry.path, entry);
  }
  return removals;
}

class Replay {
  readonly #slots = new Map<string, Slot>();
  /** The entries that are dealt with: taken back, or with a move that could not be. */
  readonly #handled = new Map<Entry, "reversed" | "left">();

  constructor(private readonly ledger: Ledger) {}

  /** Takes one entry back. `removal` is the other half if it is the arrival of a move. */
  reverse(entry: Entry, removal: Entry | undefined): void {
    if (this.#handled.has(entry)) return;
    if (removal && this.#reverseMove(entry, removal)) return;
    this.#reverseContent(this.#slotAt(entry.path), entry, entry.after);
  }

  plan(): UndoPlan {
    const reversed = [...this.#handled].filter(([, outcome]) => outcome === "reversed").map(([entry]) => entry);
    const plan: UndoPlan = { steps: [], merged: new Set(), reversed, left: [] };
    for (const [path, slot] of this.#slots) {
      const onDisk = this.ledger.states.versionAt(path);
      // A file stays where it is, and is copied, if an equal one would have to take its place.
      const isMove = slot.version && slot.origin !== undefined && slot.origin !== path && this.#changes(slot.origin);
      const movedFrom = isMove ? slot.origin : undefined;
      if (this.#changes(path)) plan.steps.push({ path, before: onDisk, after: slot.version, movedFrom });
      if (slot.isMerged) plan.merged.add(path);
      if (slot.left) plan.left.push({ path, ...slot.left });
    }
    // As a scan would list them: removals first, and a folder before what is in it.
    plan.steps.sort((a, b) => Number(Boolean(a.after)) - Number(Boolean(b.after)) || (a.path < b.path ? -1 : 1));
    return plan;
  }

  #changes(path: string): boolean {
    return !sameVersion(this.ledger.states.versionAt(path), this.#slotAt(path).version);
  }

  #slotAt(path: string): Slot {
    const slot = this.#slots.get(path) ?? this.#slotOnDisk(path);
    this.#slots.set(path, slot);
    return slot;
  }

  #slotOnDisk(path: string): Slot {
    const version = this.ledger.states.versionAt(path);
    return { version, origin: version?.type === "file" ? path : undefined, reversed: [] };
  }

  /** Moves the file back with whatever has been typed into it since. Gives false if the halves have to go singly. */
  #reverseMove(arrival: Entry, removal: Entry): boolean {
    const target = this.#slotAt(arrival.path);
    const source = this.#slotAt(removal.path);
    if (target.version?.type !== "file") return false;
    if (source.version && (source.version.type !== "file" || sameContent(source.version, removal.before))) return false;

    if (source.version) {
      target.left ??= { reason: { kind: "occupied" } };
      this.#handled.set(arrival, "left").set(removal, "left");
      return true;
    }
    this.#slots.set(removal.path, target);
    this.#slots.set(arrival.path, { version: arrival.before, reversed: [] });
    this.#handled.set(arrival, "reversed").set(removal, "reversed");
    // A note may be moved and have its links rewritten in one step.
    if (!sameContent(removal.before, arrival.after)) this.#reverseContent(target, removal, arrival.after);
    return true;
  }

  #reverseContent(slot: Slot, entry: Entry, after: Version | undefined): void {
    if (slot.left) return;
    const { before } = entry;
    const unfollowed = unfollowedReason(entry);
    if (unfollowed) return this.#leave(slot, entry, unfollowed);

    if (sameContent(slot.version, after)) {
      slot.version = before;
      if (before?.type !== "file" || !after) slot.origin = undefined;
    } else if (!sameContent(slot.version, before)) {
      const merged = this.#merge(entry.path, before, after, slot.version);
      if (!merged) return this.#leave(slot, entry, { kind: slot.version ? "changedSince" : "goneSince" });
      slot.version = merged;
      slot.isMerged = true;
    }
    slot.reversed.push(entry);
    this.#handled.set(entry, "reversed");
  }

  /** A note that the user has written in since the turn is left whole, with later changes that would have fitted. */
  #leave(slot: Slot, entry: Entry, reason: LeftReason): void {
    slot.left = { reason, entry };
    this.#handled.set(entry, "left");
    if (slot.origin === undefined || !slot.isMerged) return;
    slot.version = this.ledger.states.versionAt(slot.origin);
    slot.isMerged = false;
    for (const later of slot.reversed) this.#handled.set(later, "left");
  }

  #merge(path: string, before?: Version, after?: Version, now?: Version): Version | undefined {
    const [oldText, agentText, newText] = [before, after, now].map((version) => this.#exactText(version));
    if (!now || oldText === undefined || agentText === undefined || newText === undefined) return undefined;
    const text = reverseText(oldText, agentText, newText);
    if (text === undefined) return undefined;
    const version = new VersionReader(this.ledger).fromBytes(path, new TextEncoder().encode(text), now);
    return isKept(version) ? version : undefined;
  }

  /** Only text that encodes to the same bytes again can be merged. */
  #exactText(version: Version | undefined): string | undefined {
    const bytes = this.ledger.contents.bytesOf(version);
    if (!bytes || bytes.includes(0)) return undefined;
    try {
      return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      return undefined;
    }
  }
}

/** Why an entry cannot be played backwards at all: the ledger knows that something happened there, but not what. */
function unfollowedReason({ before, after }: Entry): LeftReason | undefined {
  if (before?.notKept === "generated") return { kind: "notKept", why: "generated" };
  if (after?.notKept === "generated") return { kind: "irreversible" };
  if (before?.notKept && sameVersion(before, after)) return { kind: "notKept", why: before.notKept };
  return undefined;
}
