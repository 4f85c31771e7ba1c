// The workflow's use of the ledger: which files the session's calls changed.
import { reachOf } from "../../changes/call_reach.ts";
import { type Ledger, withLedger } from "../../changes/ledger.ts";
import { observe } from "../../changes/observe.ts";
import type { Reach } from "../../changes/reach.ts";
import { isOfFolder } from "../../changes/version.ts";
import type { EventOf, HookEvent } from "../../protocol/event.ts";
import { stateFolder } from "../../protocol/hook_options.ts";
import { hasPack } from "../../protocol/install_record.ts";
import { checkoutState } from "../../state/worktree_state.ts";
import { openRepository } from "./git.ts";
import { GitStatus, isFolderEntry, isIgnoreFile, isOutsideGit, type StatusEntry } from "./git_status.ts";
import { followsCalls } from "./interest.ts";
import { stampOfVersion } from "./session_files.ts";
import type { StepContext } from "./step_context.ts";

/** A file that a call changed, as the rules see it. */
interface EditedPath {
  path: string;
  created: boolean;
}

/** Calls of subagents overlap. A call that the user refuses never ends, so older ones are dropped. */
const MAX_OPEN_CALLS = 8;

/** Does the ledger's part at a boundary of a session or a turn. */
export async function updateLedger(context: StepContext, event: HookEvent): Promise<void> {
  if (!followsCalls(context.vault)) return;
  await usingLedger(context, (ledger) => {
    observe(ledger, event, { hook: "workflow", now: context.now });
    noteBackgroundChanges(context, ledger);
  });
}

/** The gates look at what a command in the background may have changed. It is never committed. */
function noteBackgroundChanges({ store, sessionId }: StepContext, ledger: Ledger): void {
  const entries = ledger.journal.ofBackground(sessionId, store.read().lastUnsureEntry);
  if (entries.length === 0) return;
  store.update((session) => {
    const files = new Map(session.changes);
    for (const { path, after, movedFrom } of entries.filter((entry) => !isOfFolder(entry))) {
      // A later call of the session has the newer word.
      if (files.get(path)?.stamp === stampOfVersion(ledger.states.versionAt(path))) continue;
      files.set(path, { stamp: stampOfVersion(after), movedFrom, shared: true, staged: false, saved: true });
    }
    session.changes = [...files];
    session.lastUnsureEntry = entries[entries.length - 1].id;
  });
}

/** Opens a call in the ledger, and notes what is uncommitted before it. */
export async function noteCallStart(context: StepContext, event: EventOf<"beforeTool">): Promise<void> {
  const reach = await reachOf(context.vault, event.call, event.cwd);
  if (!reach) return;
  await usingLedger(context, async (ledger) => {
    observe(ledger, event, { hook: "workflow", now: context.now, reach });
    const status = await statusForCommits(context, reach);
    if (!status) return;
    // Of the files of a build that git lists one by one, the ledger follows none.
    const matters = ([path, code]: StatusEntry) =>
      !isOutsideGit(code) || isFolderEntry(path) || ledger.states.file(path);
    const before = status.entries.filter(matters);
    context.store.update((session) => {
      session.statusBefore = [...session.statusBefore.slice(1 - MAX_OPEN_CALLS), [event.call.id, before]];
    });
  });
}

/** Adds the files that a call changed to the session's record, and gives them. */
export async function noteCallEnd(
  context: StepContext,
  event: EventOf<"afterTool" | "toolFailed">,
): Promise<{ files: EditedPath[]; notices: string[] }> {
  const reach = followsCalls(context.vault) ? await reachOf(context.vault, event.call, event.cwd) : undefined;
  if (!reach) return { files: [], notices: [] };
  return await usingLedger(context, async (ledger) => {
    const call = observe(ledger, event, { hook: "workflow", now: context.now, reach });
    const entries = call ? ledger.journal.ofCall(call.id) : [];
    const after = await statusForCommits(context, reach);
    const before = takeStatusBefore(context, event.call.id);
    const git = before && after ? { before, after } : undefined;
    const { recordOwnership } = await import("./record_ownership.ts");
    const notices = await recordOwnership(context, { ledger, toolCall: event.call, entries, git });

    const files = entries.filter((entry) => entry.author !== "outside" && !isOfFolder(entry));
    return { files: files.map(({ path, before }) => ({ path, created: !before })), notices };
  });
}

function usingLedger<T>({ vault, options }: StepContext, work: (ledger: Ledger) => T | Promise<T>): Promise<T> {
  // Whichever hook scans first has to keep the contents for the history's.
  return withLedger(
    vault,
    checkoutState(stateFolder(options), vault),
    { keepsContents: hasPack(vault, "history") },
    work,
  );
}

/** Only committing asks whose work a file holds, so only then is git asked. */
async function statusForCommits({ vault }: StepContext, reach: Reach): Promise<GitStatus | undefined> {
  const { autosave, gates } = vault.config.workflow;
  if (!autosave && !gates.includes("commit")) return undefined;
  const repository = await openRepository(vault.root);
  const changesIgnoring = reach.named.some(isIgnoreFile);
  return await repository?.status(reach.isEdit && !changesIgnoring ? reach.named : undefined);
}

function takeStatusBefore({ store }: StepContext, callId: string): GitStatus | undefined {
  return store.update((session) => {
    const index = session.statusBefore.findLastIndex(([id]) => id === callId);
    if (index < 0) return undefined;
    const [[, entries]] = session.statusBefore.splice(index, 1);
    return new GitStatus(entries);
  });
}
