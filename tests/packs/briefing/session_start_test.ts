import { equal, has } from "../../support/assert.ts";
import { answerOf, edited, exec, installed } from "../../support/machine.ts";
import { CHECKOUT, CONFIG, makeVault, payload, scratch, write } from "../../support/scratch.ts";

const many = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`Inbox/n${n}.md`, ""]));
const { pc, root, hook } = await installed({ ...many, "z.md": "#review" });

Deno.test("session_start briefs within the budget, and not a fork", async () => {
  const { json, context, notice } = await hook("session_start", payload("SessionStart.startup", root));
  equal([json.hookSpecificOutput.hookEventName, notice], ["SessionStart", ""]);
  has(context, /inbox: 200 \(\d+ more not shown\)/, "- z.md");
  equal((await hook("session_start", payload("SessionStart.fork", root))).silent, true);
});

Deno.test("session_start names a bad config and still briefs", async () => {
  const { hook } = await installed({ [CONFIG]: "briefnig: {}", "z.md": "#review" });
  const { context, notice } = await hook("session_start", {});
  has(notice, "did you mean briefing");
  has(context, "- z.md");
});

Deno.test("session_start names a bad config even if the briefing fails", async () => {
  const source = `
    Deno.readDirSync = () => { throw new Error("the disk is gone"); };
    await import(${JSON.stringify(import.meta.resolve("../../../hooks/session_start.ts"))});`;
  const script = `${write(scratch(), { "failing.js": source })}/failing.js`;
  const stdin = JSON.stringify({ cwd: makeVault({ [CONFIG]: "briefnig: {}" }) });
  const args = ["run", "-q", `--config=${CHECKOUT}/deno.json`, "--allow-read", script];
  const { notice } = answerOf(await exec(Deno.execPath(), args, { stdin }));
  has(notice, "session_start failed: the disk is gone", "did you mean briefing");
});

Deno.test("without --vault, the vault is found from cwd, or else from the script's place", async () => {
  const [command, ...args] = pc.commandOf(root, "session_start").slice(0, -2);
  for (const event of [{ cwd: `${root}/Inbox` }, {}]) {
    has(answerOf(await pc.run(command, args, { stdin: JSON.stringify(event) })).context, "- z.md");
  }
});

Deno.test("session_start runs straight from the checkout, and says when its grant is missing", async () => {
  const cwd = write(makeVault({ "z.md": "#review" }), { ".obsidian/daily-notes.json": '{"format":"YYYY/MM"}' });
  const run = async (...grant) =>
    answerOf(
      await exec(Deno.execPath(), ["run", "-q", ...grant, `${CHECKOUT}/hooks/session_start.ts`], {
        stdin: JSON.stringify({ cwd }),
      }),
    );
  const granted = await run(`--allow-read=${cwd}`);
  equal(granted.notice, "");
  has(granted.context, "- z.md");
  has((await run()).notice, "session_start failed");
});

Deno.test("with all packs, a typo in the config is told at the start and after an edit of it, and else never", async (t) => {
  const { root, fire } = await installed({ [CONFIG]: "briefnig: {}", "a.md": "" }, "--with", "all");
  async function noticesOf(...events) {
    const notices = [];
    for (const event of events) {
      for (const answer of Object.values(await fire(event))) notices.push(...answer.notice.split("\n"));
    }
    return notices.filter(Boolean);
  }
  function editOf(path) {
    const after = { ...edited(`${root}/${path}`), tool_use_id: path };
    return [{ ...after, hook_event_name: "PreToolUse", tool_response: undefined }, after];
  }

  await t.step("a start, a prompt and an edit of a note", async () => {
    const start = { hook_event_name: "SessionStart", source: "startup" };
    const prompt = { hook_event_name: "UserPromptSubmit", prompt: "Tidy the note" };
    const notices = await noticesOf(start, prompt, ...editOf("a.md"));
    equal(notices.length, 1, notices.join("\n"));
    has(notices[0], "did you mean briefing");
  });
  await t.step("an edit of the config", async () => {
    const notices = await noticesOf(...editOf(CONFIG));
    equal(notices.length, 1, notices.join("\n"));
    has(notices[0], "did you mean briefing");
  });
});
