// Decides who made a change: the agent, someone else, or perhaps either. Pure.
//
// This is an opinion. It is worked out from the facts whenever someone asks, and can change as more facts come. It
// chooses a change's label and turn, and what a bare `undo` picks. It never decides whether a large loss is told, or
// what can be restored.
import { pathKey } from "../system/mod.ts";
import { foldersAbove, holdsLinks } from "../vault/mod.ts";
import { type Author, type Call, type Found, HOOK_LAG_MS, isGivenUp } from "./facts.ts";
import { isOfFolder } from "./versions.ts";

/** Who made a difference, and the call that it goes with. One from outside has none. */
export interface Opinion {
  author: Author;
  call?: Call;
}

/** What a change to a note looks like. */
export type EditShape =
  /** A few words were added at one place. */
  | "insertion"
  /** A few were changed at one place. */
  | "correction"
  /** Only the targets of links differ. */
  | "links"
  /** Most of the text is gone. */
  | "loss"
  | "other";

/** The facts around a difference. */
export interface Evidence {
  /** The calls that were open at some time between a look and the one before it. */
  callsAt(look: number): Call[];
  /** The differences at the same path just before and after. */
  neighbours(difference: Found): Found[];
  shapeOf(difference: Found): EditShape;
}

/** Whether a call has made a difference: as far as one can tell, perhaps, only if a hint misleads, or not. */
type Fit = "yes" | "perhaps" | "unlikely" | "no";

/** A file's time may be rounded down by this much. A folder's is weaker evidence, and has to be off by more. */
const ROUNDING_MS = 2000;
const FOLDER_LAG_MS = 3000;
/** A person who saves within this time of a call is at work in that note. Obsidian has mended links by then, too. */
const NEARBY_MS = 30_000;
/** A person saves no more notes than this during one call. */
const FEW_NOTES = 5;

const OUTSIDE: Opinion = { author: "outside" };

/** The opinion on each difference of one look, but for those of jobs. */
export function opinionsOn(differences: Found[], evidence: Evidence): Map<Found, Opinion> {
  const opinions = new Map<Found, Opinion>();
  const calls = differences.length > 0 ? evidence.callsAt(differences[0].look.id) : [];
  if (calls.length === 0) return new Map(differences.map((difference) => [difference, OUTSIDE]));

  const arrivals = new Map(differences.filter(({ movedFrom }) => movedFrom).map((one) => [one.movedFrom, one]));
  const files = differences.filter((one) => !isOfFolder(one) && (one.after || !arrivals.has(one.path)));
  const verdicts = new Map(files.map((difference) => [difference, weighCalls(difference, calls, evidence)]));

  // One note with an odd time is a person's or a sync's. Hundreds are the call's own, with a late hook or from an archive.
  const unlikely = [...verdicts.values()].filter(({ fit }) => fit === "unlikely").length;
  for (const [difference, verdict] of verdicts) {
    opinions.set(difference, verdict.fit === "unlikely" && unlikely <= FEW_NOTES ? OUTSIDE : opinionOf(verdict));
  }
  setTypingAside(opinions, evidence);

  // A move's first half goes with its second, and a folder with the first file in it.
  const below = new Map(
    files.toReversed().flatMap((file) =>
      [file.path, file.movedFrom ?? ""].flatMap(foldersAbove).map((folder) => [folder, file] as const)
    ),
  );
  for (const difference of differences.filter((one) => !opinions.has(one))) {
    const leader = (isOfFolder(difference) ? below : arrivals).get(difference.path);
    opinions.set(difference, (leader && opinions.get(leader)) ?? opinionOf(weighCalls(difference, calls, evidence)));
  }
  return opinions;
}

interface Verdict {
  call?: Call;
  fit: Fit;
}

function opinionOf({ call, fit }: Verdict): Opinion {
  return call ? { call, author: fit === "yes" ? "agent" : "unsure" } : OUTSIDE;
}

/** The call that fits a difference best. One that names the file goes before one that does not. */
function weighCalls(difference: Found, calls: Call[], evidence: Evidence): Verdict {
  const all = calls.map((call) => ({ call, fit: fitOf(call, difference, evidence) })).filter(({ fit }) => fit !== "no");
  const preferences = [
    ({ fit }: Required<Verdict>) => fit !== "unlikely",
    ({ call }: Required<Verdict>) => namesFile(call, difference),
    ({ call }: Required<Verdict>) => mentions(call, difference),
  ];
  const best = preferences.reduce((left, prefers) => left.some(prefers) ? left.filter(prefers) : left, all);

  const chosen = best.find(({ fit }) => fit === "yes") ?? best.at(-1);
  if (!chosen) return { fit: "no" };
  // What one session's calls do at the same time is its agent's either way.
  const isContested = best.some(({ call }) => call.session !== chosen.call.session);
  return isContested && chosen.fit === "yes" ? { ...chosen, fit: "perhaps" } : chosen;
}

function fitOf(call: Call, difference: Found, evidence: Evidence): Fit {
  const { look } = difference;
  const { end } = call;
  if (call.isEdit && (end?.wroteNothing || !namesFile(call, difference))) return "no";
  if (!end || look.id > end.look) return fitWithoutEnd(call, difference, evidence);

  const fit = call.wasUnannounced ? "perhaps" : "yes";
  if (call.isEdit) return look.id < end.look && look.at < (end.beganAt ?? 0) - HOOK_LAG_MS ? "no" : fit;
  return fitByTimes(call, difference, evidence) ?? fit;
}

/** For a call that has not ended, or that goes on after it has returned. */
function fitWithoutEnd(call: Call, difference: Found, evidence: Evidence): Fit {
  // This counts from the look before, so the first look after a crash goes with the call, however late it comes.
  if (isGivenUp(call, difference.look.since)) return "no";
  const savedAt = savedAtOf(difference);
  if (call.end && !call.end.inBackground && !call.traits?.includes("detaches")) {
    const isSoon = (savedAt ?? difference.folderTime ?? 0) < call.end.at + NEARBY_MS;
    return isSoon && (difference.movedFrom !== undefined || evidence.shapeOf(difference) === "links") ? "yes" : "no";
  }
  if (savedAt !== undefined && isGivenUp(call, savedAt) && evidence.shapeOf(difference) !== "loss") return "no";
  return fitByTimes(call, difference, evidence) ?? "perhaps";
}

/** What the file's own time says against the call, if anything. */
function fitByTimes(call: Call, difference: Found, evidence: Evidence): Fit | undefined {
  const { before, after, folderTime, look } = difference;
  const beganAt = call.end?.beganAt ?? call.openedAt;
  const savedAt = savedAtOf(difference);
  if (savedAt === undefined) {
    // Had the call removed or moved the file, its folder's time would lie within the call.
    return folderTime && folderTime >= call.openedAt && folderTime < beganAt - FOLDER_LAG_MS ? "perhaps" : undefined;
  }

  const wasSavedWhileAsking = savedAt >= call.openedAt && savedAt < beganAt - HOOK_LAG_MS;
  if (wasSavedWhileAsking) {
    return namesFile(call, difference) || evidence.shapeOf(difference) === "loss" ? "perhaps" : "unlikely";
  }
  // A sync gives a file the time at which it was saved elsewhere. But a move or a copy may keep an old time too.
  const isOlderThanCall = savedAt < call.openedAt - ROUNDING_MS && savedAt !== before?.modifiedAt;
  const wasInVault = (after?.content ?? Infinity) <= look.copies;
  if (!isOlderThanCall || wasInVault || call.traits?.includes("keepsTimes") || mentions(call, difference)) {
    return undefined;
  }
  return before ? "perhaps" : "unlikely";
}

/** A command has not typed a few words into a note that it does not mention, if someone typed there just before or after. */
function setTypingAside(opinions: Map<Found, Opinion>, evidence: Evidence): void {
  const ofCalls = [...opinions].filter(([, { call }]) => call).map(([difference]) => difference);
  const isEditOfNote = ({ path, before, after, movedFrom }: Found) =>
    holdsLinks(path) && before?.type === "file" && after?.type === "file" && movedFrom === undefined;
  const edits = ofCalls.filter(isEditOfNote);
  let insertions: number | undefined;

  for (const difference of edits) {
    const { call } = opinions.get(difference) ?? {};
    if (!call || mentions(call, difference)) continue;
    const sides = sidesWithTyping(difference, call, evidence);
    const shape = sides > 0 ? evidence.shapeOf(difference) : "other";
    if (sides === 2 && (shape === "insertion" || shape === "correction")) opinions.set(difference, OUTSIDE);
    else if (shape === "insertion") {
      // A script that adds a line to notes, or seems to have done nothing else, may have done this too.
      insertions ??= edits.filter((edit) => evidence.shapeOf(edit) === "insertion").length;
      const isOdd = ofCalls.length > 1 && insertions === 1;
      opinions.set(difference, isOdd ? OUTSIDE : { call, author: "unsure" });
    }
  }
}

/** On how many sides of a call, before it and after it, someone outside has saved the note. */
function sidesWithTyping(difference: Found, call: Call, evidence: Evidence): number {
  const [from, to] = [call.openedAt - NEARBY_MS, (call.end?.at ?? difference.look.at) + NEARBY_MS];
  const saves = evidence.neighbours(difference).filter((other) => {
    const savedAt = savedAtOf(other) ?? 0;
    if (other.job || savedAt < from || savedAt > to) return false;
    const { fit } = weighCalls(other, evidence.callsAt(other.look.id), evidence);
    return fit === "no" || fit === "unlikely";
  });
  return new Set(saves.map((other) => other.look.id < difference.look.id)).size;
}

/** When a file was written. A removal has no such time, and a moved file keeps an old one. */
function savedAtOf({ after, movedFrom }: Found): number | undefined {
  return after?.type === "file" && movedFrom === undefined ? after.modifiedAt || undefined : undefined;
}

/** An edit also makes the folders above its file. */
function namesFile({ named }: Call, difference: Found): boolean {
  const keys = [difference.path, difference.movedFrom ?? difference.path].map(pathKey);
  const isFolder = isOfFolder(difference);
  return named.map(pathKey).some((name) => keys.includes(name) || (isFolder && name.startsWith(`${keys[0]}/`)));
}

/** Whether a call's line has the file, or a folder above it. */
export function mentions(call: Call, { path, movedFrom = path }: Pick<Found, "path" | "movedFrom">): boolean {
  const keys = [path, movedFrom].map((one) => `${pathKey(one)}/`);
  return [...call.named, ...call.mentioned ?? []].some((word) =>
    keys.some((key) => key.startsWith(`${pathKey(word)}/`))
  );
}
