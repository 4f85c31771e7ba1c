// A seeded simulation of the history: several agents, the user and a sync work in one vault, with hooks that are late
// or killed, a disk that fills up, and crashes at any write. `deno task simulate [SEEDS]` runs it for long.
//
// It checks three promises:
// 1. Every state that a look saw can be restored exactly, but for copies that were dropped with a notice.
// 2. No command destroys a text of which there is no copy.
// 3. A command that leaves nothing has done what it was asked.
import { readPast } from "../../lib/history/past/mod.ts";
import { stateAt } from "../../lib/history/past/moments.ts";
import { applySteps } from "../../lib/history/restore/apply.ts";
import { planFor } from "../../lib/history/restore/plan.ts";
import { wishesAt } from "../../lib/history/restore/restore.ts";
import { readEntries } from "../../lib/history/timeline.ts";
import { digestOf } from "../../lib/history/versions.ts";
import { LocalizedError } from "../../lib/messages/localized_error.ts";
import { tornFiles } from "../../lib/system/writer/journal.ts";
import { assert, equal } from "../support/assert.ts";
import { DAY, HOUR, MINUTE, ROOT, world } from "../support/world.ts";

/** Few names, so that a file often meets another, or a folder. */
const PATHS = [
  "a.md",
  "b.md",
  "B.md",
  "Ä ö.md",
  "d",
  "D",
  "d/a.md",
  "d/b.md",
  "d/e",
  "d/e/a.md",
  "f",
  "f/a.md",
  "p.png",
];
const SHARED_TEXTS = ["", "one\n", "two\n", "\uFEFFx\r\ny\r\n", "\0\u0001"];
const PAUSES = [0, 0, 0, 5, 300, 1500, 3000, MINUTE, 15 * MINUTE, 7 * HOUR, 2 * DAY];

/** The process has died. Nothing that it does from then on reaches the disk or the database. */
class Killed extends Error {}

/** Runs one seed, and throws at the first broken promise. Gives how often each thing has happened. */
export async function simulate(seed, steps = 40) {
  const run = await Simulation.start(seed);
  try {
    for (let step = 0; step < steps; step++) run.step();
    run.finish();
  } catch (error) {
    error.message = `seed ${seed}:\n${run.log.join("\n")}\n${error.message}`;
    throw error;
  } finally {
    run.vault.history.db.close();
  }
  return run.counts;
}

class Simulation {
  log = [];
  counts = {};
  /** The disk at each look at the whole vault that was stored. */
  seen = [];
  /** The writes that the running process has left. */
  fuse = Infinity;
  texts = 0;

  static async start(seed) {
    const run = new Simulation();
    let state = Math.imul(seed, 0x9E3779B1) + 1;
    run.random = () => {
      state = (state + 0x6D2B79F5) | 0;
      const mixed = Math.imul(state ^ (state >>> 15), state | 1);
      return ((mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61))) >>> 0) / 2 ** 32;
    };
    run.isCramped = run.chance(0.25);
    run.vault = await world({ "a.md": "one\n", "b.md": "two\n", "d/a.md": "one\n", "d/e/a.md": run.newText() }, {
      ignoresCase: run.chance(0.3),
      settings: run.isCramped ? { max_total_mb: 0.25 } : {},
      wrapDatabase: (db) => run.watched(db),
    });
    run.vault.disk.beforeWrite = () => run.write();
    run.agents = [1, 2, 3].map((number) => ({ name: `s${number}`, ...run.vault.session(`s${number}`), ends: [] }));
    return run;
  }

  chance = (share) => this.random() < share;
  pick = (list) => list[Math.floor(this.random() * list.length)];

  note(what, ...details) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
    this.log.push([what, ...details].join(" "));
  }

  write() {
    if (--this.fuse < 0) throw new Killed();
  }

  /** Lets the database fail like the disk, and notes what was on the disk at each look that it stores for good. */
  watched(db) {
    let depth = 0;
    let looks = [];
    let isWhole = false;
    const within = (method, keeps) => (work) => {
      depth++;
      try {
        const result = db[method](() => {
          const value = work();
          if (depth === 1) this.write();
          return value;
        });
        if (depth === 1 && keeps) this.seen.push(...looks);
        return result;
      } finally {
        if (--depth === 0) [looks, isWhole] = [[], false];
      }
    };
    return {
      get: (...args) => db.get(...args),
      all: (...args) => db.all(...args),
      close: () => db.close(),
      transaction: within("transaction", true),
      rehearse: within("rehearse", false),
      run: (sql, ...values) => {
        if (sql.startsWith("PRAGMA")) return 0;
        this.write();
        if (this.vault?.disk.free === 0 && this.chance(0.2)) throw new LocalizedError(() => "the disk is full");
        const id = db.run(sql, ...values);
        if (values[0] === "scanned") isWhole = true;
        if (sql.startsWith("INSERT INTO looks")) {
          if (isWhole && this.vault) looks.push({ look: id, disk: this.vault.snapshot() });
          isWhole = false;
        }
        return id;
      },
    };
  }

  /** Runs a hook or command, which may die at any write. Gives undefined if it has not ended well. */
  process(work, deathRate) {
    this.fuse = this.chance(deathRate) ? Math.floor(this.random() * this.pick([10, 40, 120])) : Infinity;
    try {
      const result = work();
      return this.fuse < 0 ? undefined : result;
    } catch (error) {
      const isExpected = error instanceof LocalizedError || /No space left/.test(error.message);
      if (this.fuse >= 0 && !isExpected) throw error;
      if (this.fuse >= 0) this.note("refused", error.message);
      return undefined;
    } finally {
      const hasDied = this.fuse < 0;
      this.fuse = Infinity;
      if (hasDied) this.note("killed");
      if (hasDied && this.chance(0.5)) {
        this.note("power cut");
        this.vault.disk.cutPower();
      }
    }
  }

  hook = (work) => this.process(work, 0.1);

  newText(old = "") {
    if (this.chance(0.25)) return this.pick(SHARED_TEXTS);
    const line = `line ${++this.texts}\n`;
    if (this.isCramped && this.chance(0.5)) return line + Array.from({ length: 1500 }, this.random).join(" ");
    return this.pick([line, old + line, old + line, line + old, old.slice(9)]);
  }

  /** Changes something as a script or a person would. A step may fail: its file is gone, or a folder is in the way. */
  change(who, only) {
    const { vault } = this;
    const [kind, path, to] = [
      only ? "write" : this.pick(["write", "write", "remove", "move", "copy"]),
      only ?? this.pick(PATHS),
      this.pick(PATHS),
    ];
    try {
      const old = vault.files()[path];
      if (kind === "write") vault.put({ [path]: this.newText(old) });
      else if (kind === "remove") vault.remove(path);
      else if (kind === "move") vault.move(path, to);
      else if (old !== undefined) vault.put({ [to]: old });
      // A sync brings a file with the time at which it was saved elsewhere.
      if (who === "sync" && kind === "write") vault.setTime(path, vault.clock() - this.pick(PAUSES));
      this.note(who, kind, path, kind === "move" || kind === "copy" ? to : "");
    } catch {
      this.note(who, "fails to", kind, path, to);
    }
  }

  step() {
    const { vault } = this;
    vault.wait(this.pick(PAUSES));
    const agent = this.pick(this.agents);
    const actions = [
      [5, () => this.beginCall(agent)],
      [5, () => this.endCall(agent)],
      [3, () => this.change("user")],
      [1, () => this.change("sync")],
      [1, () => this.sneakChange()],
      [1, () => this.change("background job")],
      [4, () => {
        const event = this.pick(["prompt", "stop", "stop", "start"]);
        this.note(event, agent.name);
        this.hook(() => agent[event]());
      }],
      [1, () => {
        this.note("client is killed", agent.name);
        agent.ends = [];
      }],
      [1, () => {
        vault.disk.free = vault.disk.free < Infinity ? Infinity : this.pick([0, 30, 200]);
        this.note("free bytes", vault.disk.free);
      }],
      [
        1,
        () =>
          vault.history.notices.pending().forEach(({ id }) =>
            this.hook(() => vault.history.notices.markSeen(id, vault.clock()))
          ),
      ],
      [3, () => this.undo()],
      [2, () => this.restore()],
      [1, () => this.plainTurn()],
    ];
    this.pick(actions.flatMap(([weight, action]) => Array(weight).fill(action)))();
    this.checkSeenStates(this.seen.length > 0 ? [this.pick(this.seen), this.seen.at(-1)] : []);
  }

  /** Right after a look, a note gets other text of the same size, and its old time back. */
  sneakChange() {
    const { vault } = this;
    const path = this.pick(Object.keys(vault.files()));
    if (!path) return;
    this.note("sneaks into", path);
    vault.put({ [path]: "first\n" });
    const time = vault.clock();
    this.hook(vault.look);
    vault.put({ [path]: "other\n" });
    vault.setTime(path, time);
  }

  beginCall(agent) {
    const path = this.chance(0.4) ? this.pick(PATHS) : undefined;
    this.note("call", agent.name, path ?? "");
    const end = this.hook(() => agent.begin(path ? { isEdit: true, named: [path] } : {}));
    for (let count = path ? 1 : this.pick([0, 1, 2, 4]); count > 0; count--) this.change(agent.name, path);
    if (end) agent.ends.push(end);
  }

  endCall(agent) {
    const end = agent.ends.shift();
    if (!end) return;
    this.note("end of call", agent.name);
    this.hook(() => end({ durationMs: this.pick([undefined, 10, 2000]), goesOnInBackground: this.chance(0.1) }));
  }

  /** Runs a command, and holds it to the second promise. Gives its outcome if it has ended. */
  command(request, deathRate = 0.3, typingRate = deathRate / 2) {
    const { vault } = this;
    this.note(request.kind, JSON.stringify(request));
    let isFirst = true;
    const whole = () => {
      const torn = tornFiles(vault.disk, ROOT).map(vault.disk.keyOf);
      return Object.entries(vault.files()).filter(([path]) => !torn.includes(vault.disk.keyOf(path)))
        .map(([, text]) => text);
    };
    const texts = whole();
    const outcome = this.process(() =>
      vault.run(request, () => {
        // The user may type while the plan is on the screen.
        if (isFirst && this.chance(typingRate)) {
          const [fuse, before] = [this.fuse, whole()];
          this.fuse = Infinity;
          this.change("user, while asked");
          const after = whole();
          texts.splice(
            0,
            Infinity,
            ...texts.filter((text) => after.includes(text) || !before.includes(text)),
            ...after,
          );
          this.fuse = fuse;
          this.wasDisturbed = true;
        }
        isFirst = false;
        return true;
      }), deathRate);

    const present = whole();
    for (const text of texts.filter((one) => !present.includes(one))) {
      // A copy counts only if the history leads to it.
      const sql = `SELECT 1 FROM (SELECT version FROM files UNION ALL SELECT before FROM differences
                   UNION ALL SELECT after FROM differences) WHERE version ->> 'content' = ?`;
      const copy = vault.history.contents.findLarge(digestOf(new TextEncoder().encode(text)));
      assert(copy && vault.history.db.get(sql, copy), `no copy is left of ${JSON.stringify(text.slice(0, 80))}`);
    }
    if (outcome) this.note(outcome.left.length > 0 ? "left some" : "done", outcome.left);
    return outcome;
  }

  undo() {
    const { vault } = this;
    const turns = this.process(() => [...new Set(readEntries(vault.history).map(({ turn }) => String(turn)))], 0) ?? [];
    const turn = this.pick(turns);
    const request = this.pick([{}, { unsure: true }, { turn }, { turn }, { turn, lost: true }, {
      since: turn,
      unsure: true,
    }]);
    if (this.chance(0.15)) return this.dryRun({ kind: "undo", ...request });

    const isSettled = vault.history.jobs.open().length === 0 && tornFiles(vault.disk, ROOT).length === 0;
    const before = vault.files();
    this.wasDisturbed = false;
    const outcome = this.command({ kind: "undo", ...request });
    if (!outcome?.turn || !isSettled || this.wasDisturbed || vault.disk.free < Infinity || !this.chance(0.5)) return;
    // An undo can itself be taken back.
    equal(this.command({ kind: "undo", turn: String(outcome.turn) }, 0)?.left, []);
    equal(vault.files(), before);
  }

  dryRun(request) {
    const { history } = this.vault;
    const stored = () =>
      ["looks", "contents", "turns", "files"].map((table) => history.db.all(`SELECT * FROM ${table}`));
    const before = [stored(), this.vault.snapshot()];
    this.note("dry run");
    this.process(() => this.vault.plan(request), 0);
    equal([stored(), this.vault.snapshot()], before);
  }

  /** Restores the vault to just before a turn whose first look came right after one that saw the whole vault. */
  restore() {
    const { vault } = this;
    const entries = this.process(() => readEntries(vault.history), 0) ?? [];
    const entry = this.pick(entries);
    if (!entry) return;
    const paths = this.chance(0.3) ? [this.pick(PATHS)] : [];
    const at = this.chance(0.8) ? String(entry.turn) : undefined;
    const exact = at !== undefined && this.chance(0.7);
    this.wasDisturbed = false;
    const outcome = this.command({ kind: "restore", paths, at, exact });

    const first = entries.find(({ turn }) => turn === entry.turn);
    const state = this.seen.find(({ look }) => look === first.look.id - 1);
    if (!outcome || outcome.left.length > 0 || !exact || paths.length > 0 || !state || this.wasDisturbed) return;
    // What was saved before an agent's turn and seen later belongs before it, so only other turns have an exact state.
    if (first.call || readEntries(vault.history).find(({ turn }) => turn === entry.turn)?.id !== first.id) return;
    this.note("restore is checked");
    equal(vault.snapshot(), state.disk);
  }

  /** A turn in which nobody else does anything is taken back exactly. */
  plainTurn() {
    const { vault } = this;
    if (vault.disk.free < Infinity || vault.history.jobs.open().length > 0 || this.isCramped) return;
    this.note("plain turn");
    vault.wait(7 * HOUR);
    const agent = vault.session(`plain${++this.texts}`);
    agent.start();
    agent.prompt();
    const before = vault.snapshot();
    let call;
    for (let calls = this.pick([1, 2, 4]); calls > 0; calls--) {
      call = agent.script(() => [1, 2, 3].forEach(() => this.change("plain")));
    }
    agent.stop();
    // Where it is killed, the same command finishes it.
    let outcome;
    for (const deathRate of [0.9, 0.6, 0]) {
      outcome ??= this.command({ kind: "undo", turn: String(call.turn), unsure: true }, deathRate, 0);
    }
    equal(outcome.left, []);
    equal(vault.snapshot(), before);
  }

  /** The first promise, on the history alone. */
  checkSeenStates(states) {
    const { history, disk } = this.vault;
    const free = disk.free;
    disk.free = Infinity;
    const past = readPast(history);
    const wasTold = (kind) => history.notices.ofKind(kind).length > 0;
    for (const { look, disk: expected } of states) {
      const moment = { look: look + 1, time: 0 };
      const known = past.trails.map((trail) => stateAt(past, trail, moment)).filter(({ version }) => version);
      const files = Object.keys(expected).filter((path) => expected[path] !== null);
      equal(known.map(({ path }) => path).sort(), files.sort(), `the files at look ${look}`);
      for (const { path, version } of known) {
        if (version.notKept === "dropped") {
          assert(wasTold("thinned") || wasTold("dropped"), `${path} was dropped without a notice`);
          this.counts["dropped copy"] = 1;
        } else if (version.notKept === "noRoom") assert(this.isCramped, `no room for ${path}`);
        else {
          const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(history.contents.bytesOf(version));
          equal(text, expected[path], `${path} at look ${look}`);
        }
      }
    }
    disk.free = free;
  }

  /** In the end, every state is checked, and some are really put on the disk. */
  finish() {
    const { vault } = this;
    vault.disk.free = Infinity;
    if (vault.history.jobs.open().length > 0) this.command({ kind: "undo" }, 0);
    this.checkSeenStates(this.seen);
    for (const { look, disk } of [1, 2, 3].flatMap(() => this.pick(this.seen) ?? [])) {
      vault.wait(5000);
      vault.look();
      const past = readPast(vault.history);
      const plan = planFor(
        past,
        wishesAt(past, [{ path: "", isFolder: true }], { look: look + 1, time: 0, turn: "" }, true),
      );
      const left = [...plan.left, ...applySteps(vault.history, plan.steps)];
      this.note("restore to look", look, left.map(({ path, obstacle }) => `${path}: ${obstacle.kind}`));
      if (left.length === 0) equal(vault.snapshot(), disk);
      else assert(this.isCramped && left.some(({ obstacle }) => obstacle.kind === "notKept"), "a file was left");
    }
  }
}

if (import.meta.main) {
  const [seeds = 2000, first = 0] = Deno.args.map(Number);
  const totals = {};
  for (let seed = first; seed < first + seeds; seed++) {
    for (const [what, count] of Object.entries(await simulate(seed, 60))) totals[what] = (totals[what] ?? 0) + count;
  }
  console.log(`${seeds} seeds passed`, totals);
}
