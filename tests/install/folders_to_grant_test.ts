// Linked folders, through the installed hooks with their real grants.
import { equal, has, lacks } from "../support/assert.ts";
import { edited, machine } from "../support/machine.ts";
import { makeVault, read, scratch, WINDOWS, write } from "../support/scratch.ts";

const LINKS = { ignore: WINDOWS };
const SKILL = '---\nname: brew\ndescription: Use when the user says "brew tea".\n---\n[[Nowhere]]\n';

function vaultWithLinks() {
  const root = makeVault({ "a.md": "[[Paper#Method]]", ".claude/keep": "" });
  const outside = write(scratch(), {
    "Lit/Paper.md": "# Method\n",
    ...Object.fromEntries([1, 2, 3, 4].map((n) => [`In, box/n${n}.md`, "Text"])),
    "skills/brew/SKILL.md": SKILL,
  });
  const links = { Lit: "Lit", Inbox: "In, box", ".claude/skills": "skills" };
  const link = () =>
    Object.entries(links).forEach(([name, to]) => Deno.symlinkSync(`${outside}/${to}`, `${root}/${name}`));
  return { root, outside, link };
}

for (const scope of ["local", "project"]) {
  Deno.test(`linked folders that install finds are part of the vault (${scope} scope)`, LINKS, async (t) => {
    const [pc, { root, outside, link }] = [machine(), vaultWithLinks()];
    link();
    const output = await pc.install(root, "--scope", scope, "--with", "guard,prompt");
    const hook = (name, event) => pc.hook(root, name, event);

    await t.step("install names them", () => has(output, `may read: ${outside}/Lit`, `may read: ${outside}/skills`));
    await t.step(
      "for the briefing",
      async () => has((await hook("session_start", { source: "startup" })).context, "- Inbox/n1.md"),
    );
    await t.step("as targets", async () => equal((await hook("links_after_edit", edited("a.md"))).silent, true));
    await t.step(
      "for the router",
      async () => has((await hook("prompt_context", { prompt: "Please brew tea now" })).context, "brew"),
    );
    await t.step("for the checker", async () => {
      has((await hook("rulebook_after_edit", edited(".claude/skills/brew/SKILL.md"))).context, "[[Nowhere]]");
    });
    await t.step("for the guard", async () => {
      const judge = async (command) => (await hook("guard", { tool_name: "Bash", tool_input: { command } })).decision;
      equal([await judge("rm Inbox/*.md"), await judge("rm -r Inbox")], ["ask", undefined]);
    });
    await t.step("and an edit in one is checked", async () => {
      write(outside, { "Lit/Paper.md": "# Way\n" });
      has((await hook("links_after_edit", edited("Lit/Paper.md", "# Method\n"))).context, "a.md:1 -> [[Paper#Method]]");
    });
    await t.step("doctor is content", async () => equal((await pc.cli(["doctor", "--vault", root])).code, 0));
    if (scope === "project") {
      await t.step(
        "no absolute path is shared",
        () => lacks(read(`${root}/.vault-tools/session-hooks/permissions.json`), outside),
      );
    }
  });
}

Deno.test("a folder that is linked after the install", LINKS, async (t) => {
  const [pc, { root, link }] = [machine(), vaultWithLinks()];
  await pc.install(root);
  link();
  await t.step("is named, and not read", async () => {
    const { context } = await pc.hook(root, "session_start", { source: "startup" });
    has(context, "Lit (a linked folder that the hooks may not read; run `~/.local/bin/vault-hooks install` again)");
    lacks(context, "n1.md");
  });
  await t.step("makes doctor ask for a new install", async () => {
    has((await pc.cli(["doctor", "--vault", root])).stdout, "vault-hooks install");
  });
  await t.step(
    "is read by commands",
    async () => has((await pc.cli(["linkcheck", "--vault", root])).stdout, "0 dead links in 6 notes"),
  );
});

Deno.test("no link gets a hook the home folder, what holds the vault, or one folder twice", LINKS, async () => {
  const [pc, root, shared] = [machine(), makeVault(), write(scratch(), { "Sub/n.md": "#review" })];
  const links = { home: pc.home, up: `${root}/..`, loop: root, A: shared, B: `${shared}/Sub`, gone: `${shared}/gone` };
  for (const [name, target] of Object.entries(links)) Deno.symlinkSync(target, `${root}/${name}`);
  equal((await pc.install(root)).match(/(?<=may read: ).*/g), [shared]);
  equal((await pc.hook(root, "session_start", { source: "startup" })).context.match(/.*n\.md/g), ["- A/Sub/n.md"]);
});
