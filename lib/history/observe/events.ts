// The history's part of an agent's events: it looks before and after a call, and at the bounds of a turn. Several
// hooks may report one event. The first of them looks.
import type { EditCall, EventOf, HookEvent, ToolCall } from "../../protocol/mod.ts";
import { tryTo } from "../../system/mod.ts";
import { fingerprint } from "../../text/mod.ts";
import { type Call, hadToWait, isGivenUp, type Reach } from "../facts.ts";
import type { History } from "../store/mod.ts";
import { type Difference, isUnseen } from "../versions.ts";
import { removeWordOfCalls, takeLook } from "./look.ts";
import { FileReader, readPendingFiles } from "./read_files.ts";
import { hasKnownFolders, spelledAsOnDisk } from "./scan.ts";

/** The hook that reports an event. */
interface Reporter {
  hook: string;
  /** When it began. */
  now: number;
  /** What the event's tool call may write. */
  reach?: Reach;
}

type CallEvent = EventOf<"beforeTool" | "afterTool" | "toolFailed">;
type AfterEvent = EventOf<"afterTool" | "toolFailed">;

/** Time for reading files: at most half of any hook's timeout. */
const READING_TIME_MS = 12_000;

/** Records an event. After a tool call, it gives that call. */
export function observe(history: History, event: HookEvent, reporter: Reporter): Call | undefined {
  if (!("call" in event)) return void observeBound(history, event, reporter.now);
  if (!reporter.reach) return undefined;
  const named = reporter.reach.isEdit
    ? reporter.reach.named.map((path) => spelledAsOnDisk(history, path))
    : reporter.reach.named;
  const withReach = { ...reporter, reach: { ...reporter.reach, named } };
  return event.kind === "beforeTool"
    ? void observeStart(history, event, withReach)
    : observeEnd(history, event, withReach);
}

/** The turn that an event belongs to. If the client names none, that is the one of the session's latest prompt. */
export function turnOf({ turns, db }: History, event: HookEvent, now: number): number {
  const { sessionId: session, turnId: key } = event;
  const beginsUnnamed = event.kind === "prompt" && key === "";
  return db.transaction(() =>
    (beginsUnnamed ? undefined : turns.ofSession(session, key)) ?? turns.add("agent", now, { session, key })
  );
}

/** Looks at the start of a session and at the end of a turn. At any other bound, only if a call or job may still have written. */
function observeBound(history: History, event: HookEvent, now: number): void {
  const { calls, db, turns, values } = history;
  const deadline = now + READING_TIME_MS;
  const ownCalls = () => calls.running().filter(({ session }) => session === event.sessionId);
  const hasOpenJob = event.kind === "prompt" && history.jobs.open().length > 0;
  const looksAlways = event.kind === "start" || event.kind === "stop" || hasOpenJob;
  if (!looksAlways && ownCalls().length === 0) return;

  db.transaction(() => {
    // Another hook has looked since this one began.
    if (ownCalls().length === 0 && (!looksAlways || (values.get("scanned") ?? 0) >= now)) return;
    const during = event.kind === "stop" ? turns.ofSession(event.sessionId, event.turnId) : undefined;
    const lastLook = takeLook(history, { deadline, during });
    for (const call of calls.running()) {
      const isOwn = call.session === event.sessionId;
      if ((isOwn && isOver(call, event)) || isGivenUp(call, now)) calls.save({ ...call, lastLook });
    }
  });
  if (!looksAlways) return;
  removeWordOfCalls(history, now);
  readPendingFiles(history, deadline);
}

/** A command in the background outlasts its turn, and so may the calls of a subagent, and a process that was left behind. */
function isOver({ end, fromSubagent }: Call, event: HookEvent): boolean {
  if (end && !end.inBackground) return event.kind === "prompt";
  if (!end && !fromSubagent) return true;
  return event.kind === "end" || (event.kind === "stop" && !event.hasBackgroundWork);
}

/** Records what has changed up to a call's start, which is not that call's doing, and opens the call. */
function observeStart(history: History, event: CallEvent, reporter: Required<Reporter>): void {
  const { hook, reach, now } = reporter;
  const { calls } = history;
  const deadline = now + READING_TIME_MS;
  history.db.transaction(() => {
    const known = calls.latestWithKey(event.sessionId, keyOf(event.call));
    if (known && known.lastLook === undefined && !known.end && !known.askedBefore.includes(hook)) {
      return calls.save({ ...known, askedBefore: [...known.askedBefore, hook] });
    }

    const call = newCall(history, event, reporter);
    if (needsWholeLook(history, reach)) takeLook(history, { deadline, during: call.turn });
    if (reach.isEdit) takeLook(history, { paths: reach.named, during: call.turn });
    const textAtStart = reach.isEdit ? fingerprintOfFile(history, reach.named[0]) : undefined;
    calls.add({ ...call, startLook: history.looks.latest(), textAtStart, askedBefore: [hook] });
  });
  if (!reach.isEdit) readPendingFiles(history, deadline);
}

/** An edit costs a look at its own files only, unless their folders have changed. */
function needsWholeLook(history: History, { isEdit, named }: Reach): boolean {
  return !isEdit ||
    (history.values.get("scanned") !== undefined && !named.every((path) => hasKnownFolders(history, path)));
}

/** Records what a call has changed, and how it ended. */
function observeEnd(history: History, event: AfterEvent, reporter: Required<Reporter>): Call {
  const { calls, values } = history;
  return history.db.transaction(() => {
    const latest = calls.latestWithKey(event.sessionId, keyOf(event.call));
    const call = latest && !latest.askedAfter.includes(reporter.hook) ? latest : calls.add({
      ...newCall(history, event, reporter),
      openedAt: values.get("scanned") ?? reporter.now,
      wasUnannounced: true,
    });
    if (call.askedAfter.length === 0) endCall(history, event, call, reporter);
    call.askedAfter.push(reporter.hook);
    calls.save(call);
    return call;
  });
}

function endCall(history: History, event: AfterEvent, call: Call, { reach, now }: Required<Reporter>): void {
  const beganAt = event.durationMs === undefined ? undefined : now - event.durationMs;
  const edit = event.kind === "afterTool" && event.call.kind === "edit" && call.isEdit ? event.call : undefined;
  // The working folder may have changed during a command, so what it names stays as it was read before.
  if (call.isEdit) call.named = [...new Set([...call.named, ...reach.named])];
  if (edit && hadToWait(call, beganAt)) noteSaveWhileAsking(history, edit, call);

  const look = takeLook(history, {
    paths: needsWholeLook(history, call) ? undefined : call.named,
    followsEdit: true,
    told: edit && unseenEdits(history, call.named),
    deadline: now + READING_TIME_MS,
    during: call.turn,
  });
  const inBackground = event.kind === "afterTool" && event.goesOnInBackground === true;
  call.end = { look, at: now, beganAt, inBackground, wroteNothing: call.isEdit && event.kind === "toolFailed" };
  const goesOn = inBackground || call.traits?.some((trait) => trait === "detaches" || trait === "mendsLinks");
  call.lastLook = goesOn ? undefined : look;
}

/** Of a file that the sandbox hides, only the event tells that it was written. */
function unseenEdits({ disk, vault, lastSeen }: History, paths: string[]): Difference[] {
  return paths.flatMap((path) => {
    const version = lastSeen.file(path)?.version;
    const isHidden = version && (isUnseen(version) || version.notKept === "secret") &&
      tryTo(() => disk.lstatSync(`${vault.root}/${path}`)).kind === "unreadable";
    return isHidden ? [{ path, before: version, after: version }] : [];
  });
}

/** If an edit found another text than its file had before the user was asked, the user saved in between. */
function noteSaveWhileAsking(history: History, edit: EditCall, call: Call): void {
  const [path] = call.named;
  const found = edit.files[0].before;
  const before = history.lastSeen.file(path)?.version;
  if (!before || found === undefined || call.textAtStart === undefined) return;
  const wasSeen = history.looks.found(call.startLook + 1, Infinity).some((difference) => difference.path === path);
  if (wasSeen || fingerprintOfText(found) === call.textAtStart) return;

  const hasCarriageReturns = history.contents.textOf(before)?.includes("\r\n") ?? false;
  const bytes = new TextEncoder().encode(hasCarriageReturns ? found.replace(/\r?\n/g, "\r\n") : found);
  const after = new FileReader(history).fromBytes(path, bytes, { ...before, modifiedAt: history.clock() }, before);
  history.lastSeen.setFile({ path, stamp: "", version: after });
  call.startLook = takeLook(history, { paths: [], told: [{ path, before, after }], during: call.turn });
  call.foundNewerText = true;
}

/** Only of a file that the history has read, and that is UTF-8. A client decodes any other in its own way. */
function fingerprintOfFile({ lastSeen, disk, vault }: History, path: string): string | undefined {
  if (!lastSeen.file(path)?.version.digest) return undefined;
  const text = tryTo(() => new TextDecoder().decode(disk.readFileSync(`${vault.root}/${path}`)));
  return text.kind === "found" && !/[\0\uFFFD]/.test(text.value) ? fingerprintOfText(text.value) : undefined;
}

/** A client may hand the text over without its byte order mark and carriage returns. */
function fingerprintOfText(text: string): string {
  return fingerprint(text.replace(/[\r\uFEFF]/g, ""));
}

function newCall(
  history: History,
  event: CallEvent,
  { reach, now }: Required<Reporter>,
): Omit<Call, "id" | "number" | "checked"> {
  return {
    session: event.sessionId,
    key: keyOf(event.call),
    turn: turnOf(history, event, now),
    tool: event.call.name,
    fromSubagent: event.fromSubagent,
    ...reach,
    namesOldText: event.call.kind === "edit" && event.call.files.every((file) => !file.overwrites),
    startLook: history.looks.latest(),
    openedAt: now,
    askedBefore: [],
    askedAfter: [],
  };
}

function keyOf(call: ToolCall): string {
  return call.id || fingerprint(`${call.name} ${call.path ?? call.subject}`);
}
