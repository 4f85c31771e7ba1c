// The ledger's part before and after a tool call. Several hooks may ask about one call; the first of them scans.
import type { EventOf } from "../protocol/event.ts";
import type { HookName } from "../protocol/manifest.ts";
import type { EditCall, ToolCall } from "../protocol/tool_call.ts";
import { look } from "../system/look.ts";
import { fingerprint } from "../text/fingerprint.ts";
import { readListedNote } from "../vault/read_note.ts";
import { authorAtEnd, type EndedCall, hadToWait } from "./attribute.ts";
import type { RecordedCall } from "./calls.ts";
import { isUnseen } from "./compare_file.ts";
import type { Ledger } from "./ledger.ts";
import type { Reach } from "./reach.ts";
import { recordDifferences } from "./record_differences.ts";
import { hasKnownFolders, scanFiles, scanVault } from "./scan.ts";
import type { Difference } from "./version.ts";
import { VersionReader } from "./version_reader.ts";

/** A hook that asks about a call. */
interface CallObserver {
  hook: HookName;
  reach: Reach;
  now: number;
  /** Files that cannot be read by then are left pending. */
  deadline: number;
}

type AfterEvent = EventOf<"afterTool" | "toolFailed">;

/** Notes what has changed up to a call's start, which is not that call's doing, and opens the call. */
export function observeStart(ledger: Ledger, event: EventOf<"beforeTool">, observer: CallObserver): void {
  const { hook, reach, now } = observer;
  ledger.db.transaction(() => {
    const known = ledger.calls.latestWithKey(event.sessionId, keyOf(event.call));
    if (known?.state === "open" && !known.askedBefore.includes(hook)) {
      return ledger.calls.save({ ...known, askedBefore: [...known.askedBefore, hook] });
    }

    const call = newCall(ledger, event, observer);
    const hasScanned = ledger.states.fact("scanned") !== undefined;
    const hasFoldersChanged = hasScanned && reach.isEdit && !reach.named.every((path) => hasKnownFolders(ledger, path));
    const differences = [
      ...hasFoldersChanged ? scanVault(ledger, observer.deadline) : [],
      ...scanReach(ledger, observer),
    ];
    // Before the first scan of the whole vault, a file that is new to the ledger is not new in the vault.
    recordDifferences(ledger, differences.filter(({ before }) => hasScanned || before), { turn: () => call.turn, now });
    const textAtStart = reach.isEdit ? fingerprintOfFile(ledger, reach.named[0]) : undefined;
    ledger.calls.add({ ...call, openedAt: now, textAtStart, askedBefore: [hook] });
  });
}

/** Notes what a call has changed, and closes it. Gives the call. */
export function observeEnd(ledger: Ledger, event: AfterEvent, observer: CallObserver): RecordedCall {
  const { hook, now } = observer;
  return ledger.db.transaction(() => {
    const latest = ledger.calls.latestWithKey(event.sessionId, keyOf(event.call));
    const known = latest?.askedAfter.includes(hook) ? undefined : latest;
    const call = known ?? ledger.calls.add(newCall(ledger, event, observer));
    if (call.askedAfter.length === 0) {
      const beganAt = event.durationMs === undefined ? undefined : now - event.durationMs;
      endCall(ledger, event, { call, beganAt, folderChangedAt: (folder) => timeOfFolder(ledger, folder) }, observer);
    }
    call.askedAfter.push(hook);
    ledger.calls.save(call);
    return call;
  });
}

function endCall(ledger: Ledger, event: AfterEvent, ended: EndedCall, observer: CallObserver): void {
  const { call } = ended;
  const foundMeanwhile = ledger.journal.ofCall(call.id);
  const edit = event.kind === "afterTool" && event.call.kind === "edit" ? event.call : undefined;
  if (edit && foundMeanwhile.length === 0) noteSaveWhileAsking(ledger, edit, ended);

  // The working folder may have changed during a command, so what it names stays as it was read before.
  const differences = scanReach(ledger, observer);
  if (edit) differences.push(...unseenEdits(ledger, observer.reach.named));
  // An edit that failed has written nothing.
  const hasRun = event.kind === "afterTool" || !call.isEdit;
  call.wentToBackground = event.kind === "afterTool" && event.goesOnInBackground;
  call.state = call.wentToBackground ? "background" : "done";
  ledger.calls.save(call);
  recordDifferences(ledger, differences, {
    turn: () => call.turn,
    now: observer.now,
    ended: hasRun ? ended : undefined,
  });

  for (const entry of foundMeanwhile) {
    ledger.journal.setAuthor(entry.id, hasRun ? authorAtEnd(entry, ended) : "outside");
  }
}

function timeOfFolder({ vault }: Ledger, folder: string): number | undefined {
  const info = look(() => Deno.lstatSync(`${vault.root}/${folder}`));
  return info.kind === "found" ? info.value.mtime?.getTime() : undefined;
}

function scanReach(ledger: Ledger, { reach, deadline }: CallObserver): Difference[] {
  return reach.isEdit ? scanFiles(ledger, reach.named) : scanVault(ledger, deadline);
}

/** Of a file that the sandbox hides, only the event tells that it was written. */
function unseenEdits(ledger: Ledger, paths: string[]): Difference[] {
  return paths.flatMap((path) => {
    const version = ledger.states.file(path)?.version;
    return version && isUnseen(version) ? [{ path, before: version, after: version }] : [];
  });
}

/** If the text that an edit found is not the one from before the question to the user, the user saved in between. */
function noteSaveWhileAsking(ledger: Ledger, edit: EditCall, ended: EndedCall): void {
  const { call } = ended;
  const [path] = call.named;
  const found = edit.files[0].before;
  const before = ledger.states.file(path)?.version;
  if (!hadToWait(ended) || !before || found === undefined || call.textAtStart === undefined) return;
  if (fingerprintOfText(found) === call.textAtStart) return;

  const hasCarriageReturns = ledger.contents.textOf(before)?.includes("\r\n") ?? false;
  const bytes = new TextEncoder().encode(hasCarriageReturns ? found.replace(/\r?\n/g, "\r\n") : found);
  const after = new VersionReader(ledger).fromBytes(path, bytes, { ...before, modifiedAt: ended.beganAt ?? 0 });
  ledger.states.setFile(path, { stamp: "", version: after });
  ledger.journal.add({ path, before, after, turn: call.turn, call: call.id, author: "outside" });
}

/** Only of a file that the ledger has read, and that is UTF-8. A client decodes any other in its own way. */
function fingerprintOfFile(ledger: Ledger, path: string): string | undefined {
  if (!ledger.states.file(path)?.version.digest) return undefined;
  const text = readListedNote(ledger.vault, path);
  return text.kind === "found" && !text.value.includes("\uFFFD") ? fingerprintOfText(text.value) : undefined;
}

/** A client may hand the text over without its byte order mark and carriage returns. */
function fingerprintOfText(text: string): string {
  return fingerprint(text.replace(/[\r\uFEFF]/g, ""));
}

function newCall(
  ledger: Ledger,
  event: EventOf<"beforeTool"> | AfterEvent,
  { reach, now }: CallObserver,
): Omit<RecordedCall, "id" | "number"> {
  return {
    session: event.sessionId,
    key: keyOf(event.call),
    state: "open",
    turn: ledger.turns.ofEvent(event, now),
    tool: event.call.name,
    fromSubagent: event.fromSubagent,
    ...reach,
    namesOldText: event.call.kind === "edit" && event.call.files.every((file) => !file.overwrites),
    isContested: false,
    askedBefore: [],
    askedAfter: [],
  };
}

function keyOf(call: ToolCall): string {
  return call.id || fingerprint(`${call.name} ${call.path ?? call.subject}`);
}
