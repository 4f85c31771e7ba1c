import { equal, has } from "../support/assert.ts";
import { answerOf } from "../support/machine.ts";
import { remembering } from "../support/memory.ts";
import { WINDOWS } from "../support/scratch.ts";
import { transcript } from "../support/transcript.ts";

/** Runs a program that may write no file beyond 200 blocks, and gets an error instead of a signal when it tries. */
const WITH_LITTLE_ROOM = ["-c", `trap '' XFSZ; ulimit -f 200; exec "$@"`, "sh"];

Deno.test("a state folder that takes no more", { ignore: WINDOWS }, async (t) => {
  const { pc, root, talk, append, event, fire, texts } = await remembering();
  const longAnswer = "word ".repeat(100_000).trim();
  await talk("s", [["one", "1"]]);
  append("s", transcript("s", [["two", longAnswer]], { first: 1 }));

  await t.step("is reported", async () => {
    const args = [...WITH_LITTLE_ROOM, ...pc.commandOf(root, "memory_capture")];
    const answer = answerOf(await pc.run("sh", args, { stdin: JSON.stringify(event("Stop", "s")) }));
    has(answer.notice, "memory_capture failed", "memory.db");
  });
  await t.step("has lost nothing once there is room again", async () => {
    equal((await fire("Stop", "s")).silent, true);
    equal(texts("s"), ["one", "1", "two", longAnswer]);
  });
});
