// Random turns among the user's own edits, as fast as they can come, so that many writes share a second and a size.
import * as fc from "fast-check";
import { withLedger } from "../../../../lib/changes/ledger.ts";
import { observe, observeNow } from "../../../../lib/changes/observe.ts";
import { planUndo } from "../../../../lib/packs/history/undo/plan_undo.ts";
import { beginUndo, finishUndo } from "../../../../lib/packs/history/undo/run_undo.ts";
import { selectForUndo } from "../../../../lib/packs/history/undo/select_for_undo.ts";
import { dirname } from "../../../../lib/system/paths.ts";
import { equal } from "../../../support/assert.ts";
import { diskOf } from "../../../support/recording.ts";
import { open, scratch, write } from "../../../support/scratch.ts";

// Few names, so that a file often meets another, or a folder.
const path = fc.constantFrom("a.md", "b.md", "Ä ö.md", "d", "d/a.md", "d/b.md", "d/e", "d/e/a.md", "f", "f/a.md");
const text = fc.constantFrom("", "one\n", "two\n", "six\n", "\uFEFFx\r\ny\r\n", "\0\u0001");
const action = fc.record({ kind: fc.constantFrom("write", "write", "remove", "move", "copy"), path, to: path, text });
const call = fc.record({ isEdit: fc.boolean(), actions: fc.array(action, { minLength: 1, maxLength: 4 }) });
const turn = fc.record({
  typedBefore: fc.array(action, { maxLength: 2 }),
  calls: fc.array(call, { minLength: 1, maxLength: 4 }),
  typedMeanwhile: text,
});
const START = { "a.md": "one\n", "b.md": "two\n", "d/a.md": "one\n", "d/e/a.md": "six\n", "Mine.md": "" };

function perform(root, { kind, path, to, text }) {
  try {
    if (kind === "write") return void write(root, { [path]: text });
    if (kind === "remove") return Deno.removeSync(`${root}/${path}`, { recursive: true });
    Deno.mkdirSync(dirname(`${root}/${to}`), { recursive: true });
    (kind === "move" ? Deno.renameSync : Deno.copyFileSync)(`${root}/${path}`, `${root}/${to}`);
  } catch {
    // As in a real script, a step may fail: its file is gone, or a folder is in the way.
  }
}

function runCall(ledger, turnId, { isEdit, actions }) {
  const { root } = ledger.vault;
  const [first] = actions;
  const call = { id: crypto.randomUUID(), name: "Tool", kind: "external", subject: "" };
  const asker = { hook: "history", reach: { isEdit, named: isEdit ? [first.path] : [] } };
  observe(ledger, { kind: "beforeTool", sessionId: "s", turnId, call }, { ...asker, now: Date.now() });
  for (const step of isEdit ? [{ ...first, kind: "write" }] : actions) perform(root, step);
  observe(ledger, { kind: "afterTool", sessionId: "s", turnId, call }, { ...asker, now: Date.now() });
}

/** Gives the undo's own turn. */
function takeBack(ledger, turn) {
  observeNow(ledger, Date.now());
  const plan = planUndo(ledger, selectForUndo(ledger, { turn }));
  const result = finishUndo(ledger, beginUndo(ledger, plan, { turn }, Date.now()), Date.now());
  equal([...plan.left, ...result.left], []);
  return String(result.turn);
}

async function inNewVault(work) {
  await withLedger(await open(START), scratch(), { keepsContents: true }, (ledger) => {
    observe(ledger, { kind: "start", sessionId: "s" }, { hook: "history", now: Date.now() });
    work(ledger, ledger.vault.root);
  });
}

const holds = (seed, predicate) =>
  fc.assert(fc.asyncProperty(fc.array(turn, { minLength: 1, maxLength: 5 }), predicate), { seed, numRuns: 60 });

Deno.test("every turn is undone exactly, and so is its undo, and the user's edits stay", () =>
  holds(12, (turns) =>
    inNewVault((ledger, root) => {
      for (const [number, { typedBefore, calls, typedMeanwhile }] of turns.entries()) {
        typedBefore.forEach((step) => perform(root, step));
        const before = diskOf(root);
        for (const call of calls) {
          runCall(ledger, `p${number}`, call);
          write(root, { "Mine.md": typedMeanwhile });
        }
        const after = diskOf(root);
        const undo = takeBack(ledger, `p${number}`);
        equal(diskOf(root), { ...before, "Mine.md": after["Mine.md"] });
        takeBack(ledger, undo);
        equal(diskOf(root), after);
      }
    })));

Deno.test("turns that are undone one by one lead back through every state", () =>
  holds(13, (turns) =>
    inNewVault((ledger, root) => {
      const states = turns.map(({ calls }, number) => {
        const before = diskOf(root);
        for (const call of calls) runCall(ledger, `p${number}`, call);
        return before;
      });
      for (const [number, state] of [...states.entries()].reverse()) {
        takeBack(ledger, `p${number}`);
        equal(diskOf(root), state);
      }
    })));
