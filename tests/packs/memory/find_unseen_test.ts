import { equal, has, lacks } from "../../support/assert.ts";
import { remembering } from "../../support/memory.ts";
import { scratch, WINDOWS, write } from "../../support/scratch.ts";
import { transcript } from "../../support/transcript.ts";

/** A memory that has begun, and a way to leave the transcript of a session that no hook saw. */
async function withUnseenSessions() {
  const memory = await remembering();
  await memory.fire("Stop", "first");
  const projectOf = (cwd) => `${memory.pc.home}/.claude/projects/${cwd.replace(/[^a-z\d]/gi, "-")}`;

  function leave(session, cwd, lastWritten = new Date(Date.now() + 60_000)) {
    const rows = `${JSON.stringify({ cwd })}\n${transcript(session, [[`Work of ${session}`, "Done."]])}`;
    const path = `${write(projectOf(cwd), { [`${session}.jsonl`]: rows })}/${session}.jsonl`;
    Deno.utimeSync(path, lastWritten, lastWritten);
  }
  return { ...memory, projectOf, leave };
}

Deno.test("of the sessions that no hook saw, a start takes in", async (t) => {
  const { root, leave, fire, texts } = await withUnseenSessions();
  leave("below", `${root}/sub`);
  leave("beside", `${root}-other`);
  leave("ancient", `${root}/sub`, new Date(2020, 0));
  await fire("SessionStart", "next");

  await t.step("one from a subfolder", () => equal(texts("below"), ["Work of below", "Done."]));
  await t.step("none from a folder with a like name", () => equal(texts("beside"), []));
  await t.step("none from before the memory began", () => equal(texts("ancient"), []));
});

Deno.test("what cannot be read among the sessions that no hook saw", { ignore: WINDOWS }, async (t) => {
  const { root, leave, projectOf, fire } = await withUnseenSessions();
  leave("below", `${root}/sub`);
  const loopingFolder = projectOf(`${root}/loop`);
  const loopingFile = `${projectOf(`${root}/sub`)}/loop.jsonl`;
  const linkedFolder = projectOf(`${root}/linked`);
  for (const path of [loopingFolder, loopingFile]) Deno.symlinkSync(path, path);
  Deno.symlinkSync(write(scratch(), { "outside.jsonl": "" }), linkedFolder);
  const { notice, context } = await fire("SessionStart", "next");

  await t.step("a folder is named", () => has(notice, loopingFolder));
  await t.step("a file is named", () => has(notice, loopingFile));
  await t.step("a folder that links out of the grant is named, and not listed", () => {
    has(notice, linkedFolder);
    lacks(notice, "outside.jsonl");
  });
  await t.step("the rest is taken in", () => has(context, "Work of below"));
});

Deno.test("a transcript outside of the client's folder sets off no search for others", async () => {
  const { root, fire } = await remembering();
  equal((await fire("SessionStart", "s", { transcript_path: `${root}/s.jsonl` })).silent, true);
});
