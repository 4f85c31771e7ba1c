// Which files a tool call changed. A shell call names none, so git's status is compared before and after it.
import { type HookEvent, toolFile, toolInput } from "../protocol/event.ts";
import { dialectOf } from "../shell/dialect_of.ts";
import { statOf } from "../vault/files.ts";
import { vaultPath } from "../vault/open_vault.ts";
import { findPath } from "../vault/walk.ts";
import { openRepository } from "./git.ts";
import type { Call, Work } from "./session.ts";

/** A file that a call changed. */
export interface Changed {
  path: string;
  created: boolean;
}

const HOUR = 3_600_000;

/** A file's size and time, or "" if it is gone. */
export function stampOf(root: string, path: string): string {
  const info = statOf(`${root}/${path}`);
  return info ? `${info.size} ${info.mtime?.getTime()}` : "";
}

/** The vault path that an event's tool edits, if it edits one. */
function editedPath({ vault }: Work, event: HookEvent): string | undefined {
  const path = /Edit|Write/.test(event.tool_name) ? vaultPath(vault, toolFile(event)) : undefined;
  return path ? findPath(vault.root, path) ?? path : undefined;
}

/** Notes what is uncommitted before a call that may change files. */
export async function beforeCall(work: Work, event: HookEvent): Promise<void> {
  const { vault, store, now } = work;
  const path = editedPath(work, event);
  // Only autosave asks whose work an edited file held.
  if (path ? !vault.config.workflow.autosave : !(await readShell(work, event, "before"))) return;
  const status = await (await openRepository(vault.root))?.status(path);
  const dirty = status &&
    [...status].map(([file, code]): [string, string] => [file, code[0] + stampOf(vault.root, file)]);
  store.update((session) => {
    // A call that the user refused never ends.
    session.calls = [...session.calls.filter(([, { at }]) => at > now - HOUR).slice(-20), [event.tool_use_id, {
      at: now,
      path,
      dirty,
    }]];
  });
}

/** Records the files that a finished call changed, and gives them. */
export async function afterCall(work: Work, event: HookEvent): Promise<Changed[]> {
  const { vault: { root }, store } = work;
  const edited = editedPath(work, event);
  if (!edited && !dialectOf(event.tool_name)) return [];
  const call = store.update((session) => {
    const index = session.calls.findIndex(([id]) => id === event.tool_use_id);
    return index < 0 ? undefined : session.calls.splice(index, 1)[0][1];
  });
  const before = new Map(call?.dirty);
  const after = (!edited && call?.dirty && await (await openRepository(root))?.status()) || new Map<string, string>();
  const paths = edited
    ? (event.hook_event_name === "PostToolUse" ? [edited] : [])
    : call
    ? await changedByShell(work, event, call, after)
    : [];

  return store.update((session) => {
    const changes = new Map(session.changes);
    const changed = paths.flatMap((path) => {
      const [known, was, stamp] = [changes.get(path), before.get(path), stampOf(root, path)];
      const wasOurs = known !== undefined && !known.shared && known.stamp === was?.slice(1);
      const staged = edited
        ? wasOurs && known.staged
        : /^[^ ?]/.test(after.get(path) ?? " ") && !(wasOurs && !known.staged && /^[^ ?]/.test(was));
      changes.set(path, { stamp, shared: was !== undefined && !wasOurs, staged, saved: false });
      const created = edited ? event.tool_response.type === "create" : !was && /^[?A]/.test(after.get(path) ?? "?");
      return !edited && known?.stamp === stamp ? [] : { path, created: created && stamp !== "" };
    });
    session.changes = [...changes];
    return changed;
  });
}

async function changedByShell(work: Work, event: HookEvent, call: Call, after: Map<string, string>): Promise<string[]> {
  const { vault: { root }, store } = work;
  const before = new Map(call.dirty);
  const own = new Map(store.read().changes);
  const theirs = new Set(
    store.others(call.at - HOUR).flatMap(({ changes, calls }) => [
      ...changes.filter(([path, { stamp }]) => after.has(path) && stamp === stampOf(root, path)).map(([path]) => path),
      ...calls.map(([, { path }]) => path),
    ]),
  );
  const byStatus = [...after].filter(([path, code]) =>
    before.has(path) ? own.has(path) && before.get(path) !== code[0] + stampOf(root, path) : !theirs.has(path)
  ).map(([path]) => path);
  // Git shows nothing of a file that was uncommitted before or is committed now, and a vault may have no git.
  const named = (await readShell(work, event, "after") ?? []).filter((path) => {
    const info = statOf(`${root}/${path}`);
    return info ? info.isFile && (info.mtime?.getTime() ?? 0) >= call.at - 20 : !call.dirty && /\.\w+$/.test(path);
  });
  return [...new Set([...byStatus, ...named])];
}

async function readShell({ vault }: Work, event: HookEvent, when: "before" | "after"): Promise<string[] | undefined> {
  const dialect = dialectOf(event.tool_name);
  return dialect &&
    (await import("./named_files.ts")).namedFiles(vault, dialect, toolInput(event, "command"), event.cwd, when);
}
