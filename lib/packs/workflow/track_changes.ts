// Which files a tool call changed. A shell call names none, so git's status is compared before and after it.
import type { EventOf, HookEvent } from "../../protocol/event.ts";
import type { ToolCall } from "../../protocol/tool_call.ts";
import { findPath } from "../../vault/find_path.ts";
import { statOf } from "../../vault/outgoing.ts";
import { vaultPath } from "../../vault/vault_path.ts";
import { openRepository } from "./git.ts";
import type { Call, Work } from "./session.ts";

/** A file that a call changed. */
export interface Changed {
  path: string;
  created: boolean;
}

const HOUR = 3_600_000;
/** A file system's clock may lag by this much. */
const CLOCK_MS = 20;

/** A file's size and time, or "" if it is gone. */
export function stampOf(root: string, path: string): string {
  const info = statOf(`${root}/${path}`);
  return info ? `${info.size} ${info.mtime?.getTime()}` : "";
}

function editedPath({ vault }: Work, event: { call: ToolCall }): string | undefined {
  const path = event.call.kind === "edit" ? vaultPath(vault, event.call.path ?? "") : undefined;
  return path ? findPath(vault.root, path) ?? path : undefined;
}

/** Notes what a call is about to change, and what is uncommitted before it. */
export async function beforeCall(work: Work, event: HookEvent): Promise<void> {
  if (event.kind !== "beforeTool") return;
  const { vault, store, now } = work;
  const [edited, dialect] = [editedPath(work, event), event.call.kind === "shell" && event.call.dialect];
  const intent = dialect
    ? (await import("./intent_of.ts")).intentOf(vault, dialect, event.call.subject, event.cwd)
    : edited && { paths: [edited], restores: false };
  if (!intent) return;
  // Only committing asks whose work an edited file held.
  const { autosave, gates } = vault.config.workflow;
  const status = dialect || autosave || gates.includes("commit")
    ? await (await openRepository(vault.root))?.status(edited)
    : undefined;
  const call: Call = {
    at: now,
    named: intent.paths.map((path) => [path, statOf(`${vault.root}/${path}`)?.isFile ? stampOf(vault.root, path) : ""]),
    restores: intent.restores,
    dirty: status && [...status].map(([path, code]) => [path, code[0] + stampOf(vault.root, path)]),
  };
  store.update((session) => {
    // A call that the user refused never ends.
    session.calls = [...session.calls.filter(([, { at }]) => at > now - HOUR).slice(-20), [event.call.id, call]];
  });
}

/** Records the files that a finished call changed, and gives them. */
export async function afterCall(work: Work, event: EventOf<"afterTool" | "toolFailed">): Promise<Changed[]> {
  const { vault: { root }, store } = work;
  const edited = editedPath(work, event);
  if (!edited && !(event.call.kind === "shell" && event.call.dialect)) return [];
  const call = store.update((session) => {
    const index = session.calls.findIndex(([id]) => id === event.call.id);
    return index < 0 ? undefined : session.calls.splice(index, 1)[0][1];
  });
  const [before, named] = [new Map(call?.dirty), new Map(call?.named)];
  const { paths, after } = call && !edited
    ? await changedByShell(work, call)
    : { paths: edited && event.kind === "afterTool" ? [edited] : [], after: new Map<string, string>() };

  return store.update((session) => {
    const changes = new Map(session.changes);
    const isOurs = (path: string) =>
      changes.get(path)?.shared === false && changes.get(path)?.stamp === before.get(path)?.slice(1);
    // A file keeps its stamp when it is moved, so the user's uncommitted work is known under a new name too.
    const movedAway = new Set(
      [...before].filter(([path]) => !isOurs(path) && !stampOf(root, path)).map(([, was]) => was.slice(1)).filter(
        Boolean,
      ),
    );
    const changed = paths.flatMap((path) => {
      const [known, was, stamp, wasOurs] = [changes.get(path), before.get(path), stampOf(root, path), isOurs(path)];
      const stagedByUs = wasOurs && known?.staged === true;
      const staged = edited ? stagedByUs : isStaged(after.get(path)) && (stagedByUs || !isStaged(was));
      const shared = was === undefined ? movedAway.has(stamp) || call?.restores === true : !wasOurs;
      changes.set(path, { stamp, shared, staged, saved: false });
      const created = edited
        ? event.call.kind === "edit" && event.call.files[0].created === true
        : !was && (named.get(path) === "" || /^[?A]/.test(after.get(path) ?? ""));
      return !edited && known?.stamp === stamp ? [] : { path, created: created && stamp !== "" };
    });
    session.changes = [...changes];
    return changed;
  });
}

/** Whether git's first letter for a file says that it is staged. */
export function isStaged(code = " "): boolean {
  return code[0] !== " " && code[0] !== "?";
}

async function changedByShell(
  { vault: { root }, store }: Work,
  call: Call,
): Promise<{ paths: string[]; after: Map<string, string> }> {
  const repository = call.dirty && await openRepository(root);
  const [after = new Map<string, string>(), committed = []] = await Promise.all([
    repository?.status(),
    repository?.committedSince(call.at - 1000),
  ]);
  const before = new Map(call.dirty);
  const own = new Map(store.read().changes);
  const theirs = new Set(
    store.others(call.at - HOUR).flatMap(({ changes, calls }) => [
      ...changes.filter(([path, { stamp }]) => stamp === stampOf(root, path)),
      ...calls.flatMap(([, { named }]) => named),
    ]).map(([path]) => path),
  );
  const wasWritten = (path: string) => (statOf(`${root}/${path}`)?.mtime?.getTime() ?? 0) >= call.at - CLOCK_MS;
  const paths = [
    ...[...after.keys(), ...call.restores ? [] : committed.filter(wasWritten)].filter((path) =>
      before.has(path)
        ? own.has(path) && after.has(path) && before.get(path) !== after.get(path)?.[0] + stampOf(root, path)
        : !theirs.has(path)
    ),
    // Git shows nothing new of a file that was uncommitted before, and a vault may have no git.
    ...call.named.filter(([path, stamp]) => stamp !== stampOf(root, path) && !statOf(`${root}/${path}`)?.isDirectory)
      .map(([path]) => path),
  ];
  return { paths: [...new Set(paths)], after };
}
