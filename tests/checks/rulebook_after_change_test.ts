import { onPath } from "../../lib/system/environment.ts";
import { statIfPresent } from "../../lib/system/reading.ts";
import { assert, equal, has, lacks } from "../support/assert.ts";
import { DENO, edited, installed } from "../support/machine.ts";
import { CONFIG, read, WINDOWS, write } from "../support/scratch.ts";

const NAME = "rulebook_after_edit";
const PENDING = "---\nstatus: pending-review\n---\n";
const CLEAN = "Keine der 3 gelaufenen Prüfungen hat angeschlagen.";

Deno.test("the built-in checker's findings reach agent and user, the edited file's first", async () => {
  const { root, hook } = await installed({
    "CLAUDE.md": "[[a]] [[b]]",
    "AI/Regelwerk/a.md": "",
    "AI/Regelwerk/b.md": "",
  });
  equal((await hook(NAME, edited(`${root}/CLAUDE.md`))).silent, true);
  write(root, { "AI/Regelwerk/a.md": PENDING });
  has(
    (await hook(NAME, edited("claude.MD"), { env: { LD_LIBRARY_PATH: "/opt/x" } })).notice,
    "Exit 1, 1 Befundzeile(n)",
  );
  write(root, { "AI/Regelwerk/b.md": PENDING });
  has(
    (await hook(NAME, edited("AI\\Regelwerk\\b.md"))).context,
    /\n\[klein\] AI\/Regelwerk\/b.md.*\n\[klein\] AI\/Regelwerk\/a.md/,
  );

  write(root, { [CONFIG]: "rulebook: { report: file }", ".claude/CLAUDE.md": PENDING });
  equal((await hook(NAME, edited("CLAUDE.md"))).silent, true);
  const { context } = await hook(NAME, edited("AI/Regelwerk/b.md"));
  has(context, "[minor] AI/Regelwerk/b.md", "2 more in other files");
  lacks(context, "a.md");
});

const own = await installed({ [CONFIG]: "language: en" }, "--checker", `"${DENO}" run -A --no-config "my checker.js"`);
const withChecker = (source, path = "CLAUDE.md") => {
  write(own.root, { "my checker.js": source });
  return own.hook(NAME, edited(path));
};

Deno.test("the checker starts for the rulebook and for nothing else", async () => {
  const source = `Deno.writeTextFileSync("ran", Deno.args.join("|")); console.log("${CLEAN}")`;
  for (const path of ["Note.md", "AI/Regelwerk-alt/a.md", `${own.root}-alt/CLAUDE.md`, "x/CLAUDE.md", "../CLAUDE.md"]) {
    equal([(await withChecker(source, path)).silent, statIfPresent(`${own.root}/ran`)], [true, undefined], path);
  }
  for (const path of ["AGENTS.md", ".claude/skills/a/run.py", ".claude/agents/a.md", ".claude/commands/a.md"]) {
    equal((await withChecker(source, path)).silent, true);
    equal(read(`${own.root}/ran`).replaceAll("\\", "/"), `--vault|${own.root}`);
    Deno.removeSync(`${own.root}/ran`);
  }
});

Deno.test("each way in which a checker fails is reported in its own words", async () => {
  for (
    const [source, expected] of [
      [`console.log("ACHTUNG: x\\n${CLEAN}")`, "Exit 0, 1 finding line:"],
      [`console.log("[mittel] a.md — x"); Deno.exit(1)`, "Exit 1, 1 finding line:"],
      [`console.log("done")`, "without its closing line"],
      [`console.log("${CLEAN}\\nmore")`, "without its closing line"],
      [`console.log("${CLEAN}"); Deno.exit(1)`, "crashed"],
      [
        `console.log("[klein] a — x"); console.error("Traceback (most recent call last):\\nKeyError"); Deno.exit(1)`,
        /crashed.*KeyError/,
      ],
    ]
  ) has((await withChecker(source)).notice, expected);
  Deno.removeSync(`${own.root}/my checker.js`);
  has((await own.hook(NAME, edited("CLAUDE.md"))).notice, "checker is missing");
});

Deno.test("a hanging checker is killed, and a grandchild that holds the pipes does not hold the hook", async () => {
  write(own.root, { [CONFIG]: "rulebook: { timeout_seconds: 3 }" });
  const { notice } = await withChecker(`
    const child = new Deno.Command(Deno.execPath(), { args: ["eval", "setTimeout(() => {}, 60000)"] }).spawn();
    Deno.writeTextFileSync("pids", child.pid + " " + Deno.pid);`);
  const [grandchild, checker] = read(`${own.root}/pids`).split(" ").map(Number);
  Deno.kill(grandchild, "SIGKILL"); // Throws if the hook had waited for its end.
  has(notice, "timed out and was killed after 3 s");
  if (!WINDOWS) assert.throws(() => Deno.kill(checker, "SIGKILL"), Deno.errors.NotFound);
});

Deno.test("a launcher that is gone is reported", async () => {
  const { root, hook } = await installed();
  Deno.removeSync(`${root}/.vault-tools/session-hooks/rulebook-checker${WINDOWS ? ".cmd" : ""}`);
  has((await hook(NAME, edited("CLAUDE.md"))).notice, "checker is missing");
});

Deno.test(
  "a Python checker's umlauts survive a legacy encoding",
  { ignore: WINDOWS || !onPath("python3") },
  async () => {
    const { root, hook } = await installed({ "check.py": `print("${CLEAN}")` }, "--checker", "python3 check.py");
    const options = { env: { PYTHONIOENCODING: "cp1252", PATH: Deno.env.get("PATH") } };
    equal((await hook(NAME, edited("CLAUDE.md"), options)).silent, true);
    write(root, { "check.py": "1 / 0" });
    has((await hook(NAME, edited("CLAUDE.md"), options)).notice, "crashed", "ZeroDivisionError");
  },
);
