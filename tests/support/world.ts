// A vault and its history in memory, with a clock that the test sets. Hooks and commands run in the test's own process.
import { raiseAlarms } from "../../lib/history/alarms.ts";
import { changesOf, lastEntryOf } from "../../lib/history/changes.ts";
import { observe, turnOf } from "../../lib/history/observe/events.ts";
import { takeLook } from "../../lib/history/observe/look.ts";
import { readPendingFiles } from "../../lib/history/observe/read_files.ts";
import { carryOut, rehearse } from "../../lib/history/restore/mod.ts";
import { LEDGER } from "../../lib/history/store/format.ts";
import { historyIn } from "../../lib/history/store/open.ts";
import { readEntries } from "../../lib/history/timeline.ts";
import { tidyUp } from "../../lib/history/upkeep.ts";
import { pendingLines } from "../../lib/packs/history/notices.ts";
import { openInMemory } from "../../lib/state/database.ts";
import { openGoneVault } from "../../lib/vault/open_vault.ts";
import { MemoryDisk } from "./memory_disk.ts";

export const ROOT = "/no such folder/vault";
export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
/** Tuesday, 2 March 2027, at noon on this machine's clock. */
export const START = new Date(2027, 2, 2, 12).getTime();

const blank = await openGoneVault(ROOT);

/** `wrapDatabase` lets a test come between the history and SQLite. */
export async function world(files = {}, { settings, ignoresCase, wrapDatabase = (db) => db } = {}) {
  let now = START - DAY;
  const clock = () => now;
  const disk = new MemoryDisk(clock, { ignoresCase });
  for (const folder of [ROOT, "/state"]) disk.mkdirSync(folder, { recursive: true });
  const put = (more) => Object.entries(more).forEach(([path, text]) => disk.put(`${ROOT}/${path}`, text));
  put(files);
  now = START;

  const vault = { ...blank, config: { ...blank.config, history: { ...blank.config.history, ...settings } } };
  const history = await historyIn(wrapDatabase(openInMemory(LEDGER)), {
    vault,
    state: "/state",
    keepsCopies: true,
    disk,
    clock,
  });
  takeLook(history);
  readPendingFiles(history, Infinity);

  const wait = (milliseconds) => void (now += milliseconds);
  let ids = 0;
  function session(sessionId) {
    let turnId = `${sessionId}-0`;
    /** Fires the history hook, as far as it records. */
    function fire(details, reach) {
      wait(20);
      const event = { sessionId, turnId, cwd: ROOT, fromSubagent: false, ...details };
      const call = observe(history, event, { hook: "history", now, reach });
      if (event.kind === "prompt") turnOf(history, event, now);
      if (event.kind !== "beforeTool") raiseAlarms(history);
      if (event.kind === "stop") tidyUp(history, Infinity);
      wait(20);
      return call;
    }
    /** Fires the hook before a call, and gives a function that fires the one after it. */
    function begin(reach = {}, common = {}) {
      const whole = { isEdit: false, named: [], ...reach };
      const files = whole.named.map((path) => ({ path, overwrites: true }));
      const call = { id: `t${++ids}`, name: "Tool", kind: whole.isEdit ? "edit" : "external", subject: "", files };
      fire({ kind: "beforeTool", call, ...common }, whole);
      return (more) => fire({ kind: "afterTool", call, ...common, ...more }, whole);
    }
    function script(act, reach, more) {
      const end = begin(reach);
      act?.();
      return end(more);
    }
    return {
      fire,
      begin,
      script,
      write: (path, text) => script(() => put({ [path]: text }), { isEdit: true, named: [path] }),
      start: () => fire({ kind: "start", source: "startup" }),
      stop: (more) => fire({ kind: "stop", ...more }),
      prompt() {
        turnId = `${sessionId}-${++ids}`;
        fire({ kind: "prompt", prompt: { kind: "request", text: "Go on" } });
      },
    };
  }

  function look() {
    wait(20);
    takeLook(history);
    raiseAlarms(history);
    wait(20);
  }
  /** Runs a command, and gives the paths that it has left as `path: obstacle`. */
  function run(request, agrees = () => true) {
    wait(20);
    const outcome = carryOut(history, request, agrees);
    wait(20);
    return outcome && { ...outcome, left: outcome.left.map(({ path, obstacle }) => `${path}: ${obstacle.kind}`) };
  }

  return {
    history,
    disk,
    clock,
    wait,
    session,
    agent: session("s1"),
    look,
    run,
    put,
    remove: (...paths) => paths.forEach((path) => disk.removeSync(`${ROOT}/${path}`, { recursive: true })),
    move(from, to) {
      disk.mkdirSync(`${ROOT}/${to}`.replace(/\/[^/]*$/, ""), { recursive: true });
      disk.renameSync(`${ROOT}/${from}`, `${ROOT}/${to}`);
    },
    setTime: (path, time) => disk.utimeSync(`${ROOT}/${path}`, time, time),
    snapshot: () => disk.snapshot(ROOT),
    /** The same without folders. */
    files: () => Object.fromEntries(Object.entries(disk.snapshot(ROOT)).filter(([, text]) => text !== null)),
    undo: (request = {}, agrees) => run({ kind: "undo", ...request }, agrees),
    restore: (paths = [], request = {}) => run({ kind: "restore", paths, ...request }),
    plan: (request) => rehearse(history, request, (plan) => plan),
    /** The pending alarms and warnings. */
    pending: () => pendingLines(history, { isRead: false }).join("\n"),
    /** All changes, the oldest first, as `call-or-turn author kind path`. */
    changes() {
      look();
      return [...Map.groupBy(readEntries(history), ({ turn }) => turn).values()].flatMap(changesOf).map((change) => {
        const { turn, call, author } = lastEntryOf(change);
        return `${turn}${call ? `.${call.number}` : ""} ${author} ${change.kind} ${change.path}`;
      });
    },
  };
}
