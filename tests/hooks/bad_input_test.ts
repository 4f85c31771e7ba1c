import { checkLinks } from "../../lib/links/check_links.ts";
import { linkIndex } from "../../lib/links/link_index.ts";
import { HOOKS } from "../../lib/protocol/manifest.ts";
import { equal, has } from "../support/assert.ts";
import { answerOf, edited, installed } from "../support/machine.ts";
import { open, write } from "../support/scratch.ts";

const { pc, root, hook } = await installed({}, "--with", "all");
/** Runs a hook with a capped heap. A parser that is not linear would also never end on these inputs. */
async function capped(name, event) {
  const [command, ...args] = pc.commandOf(root, name).map((word) =>
    word.replace(/^--v8-flags=/, "$&--max-old-space-size=400,")
  );
  return answerOf(await pc.run(command, args, { stdin: JSON.stringify(event) }));
}

Deno.test("every hook names the fault in an empty or cut-off event, and survives odd fields", async () => {
  for (const { name } of HOOKS) {
    for (const [stdin, cause] of [["", "no event"], ['{"cwd": "/va', "not valid JSON"], ["[]", "no JSON object"]]) {
      has((await hook(name, stdin)).notice, `${name} failed`, cause);
    }
    equal(
      (await hook(name, '{"session_id":"s","prompt":7,"tool_input":null,"tool_name":[],"cwd":null}')).notice,
      "",
      name,
    );
  }
});

Deno.test("an event over the limit is refused", async () => {
  has((await hook("guard", "x".repeat(65 * 1024 * 1024))).notice, "larger than 64 MB");
});

Deno.test("a 50 MB note is named, and hostile notes give the right answer", async () => {
  const bomb = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${Array(9).fill(`*k${n}`)}]`).join("\n");
  const notes = {
    "line.md": "word ".repeat(1_000_000),
    "ticks.md": `a ${Array.from({ length: 2000 }, (_, n) => "`".repeat(n + 1)).join(" ")}`,
    "brackets.md": "[".repeat(200_000) + "](".repeat(200_000),
    "quotes.md": `${"> ".repeat(100_000)}a\n${"- ".repeat(100_000)}a`,
    "bomb.md": `---\nk0: &k0 "[[bomb]]"\n${bomb}\ntags: *k9\nreview: x\n---`,
    "loop.md": "![[loop]] [[loop#a]]\n# a",
  };
  write(root, {
    "huge.md": "x".repeat(50e6),
    ...Object.fromEntries(Object.entries(notes).map(([path, text]) => [path, `${text}\n\n#review [[Gone]]`])),
  });
  has((await capped("session_start", {})).context, "not yet done: 6", "- huge.md (longer than 16 million characters)");
  for (const path of Object.keys(notes)) {
    has((await capped("links_after_edit", edited(path))).context, /^1 dead link.*\n.*\[\[Gone\]\]$/);
  }
  has((await capped("links_after_edit", edited("huge.md"))).notice, "16 million");
});

Deno.test("a hostile command line gets a question that names the limit", async () => {
  for (
    const command of [
      "$(".repeat(500_000),
      `a=x;${"a=$a$a;".repeat(100_000)}`,
      `rm ${"a ".repeat(100_000)}`,
      "x".repeat(5e6),
    ]
  ) {
    has((await capped("guard", { tool_name: "Bash", tool_input: { command } })).reason, "could not be checked");
  }
});

Deno.test("a note that vanishes is skipped, and one that cannot be read is named", async () => {
  const vault = await open({ "a.md": "[[x]]", "gone.md": "[[y]]", "odd.md": "" });
  const index = linkIndex(vault);
  for (const path of ["gone.md", "odd.md"]) Deno.removeSync(`${vault.root}/${path}`);
  Deno.mkdirSync(`${vault.root}/odd.md`);
  equal([checkLinks(index, index.notes()).length, index.unreadable.map(({ path }) => path)], [1, ["odd.md"]]);
});
