import { kill } from "../../../lib/system/run_program.ts";
import { random } from "../../bench/generate.ts";
import { equal } from "../../support/assert.ts";
import { remembering } from "../../support/memory.ts";
import { transcript } from "../../support/transcript.ts";

Deno.test("capture reads only what is new", async () => {
  const { talk, pathOf, texts } = await remembering();
  const long = "1".repeat(2000);
  await talk("s", [["one", long]]);
  Deno.writeTextFileSync(pathOf("s"), Deno.readTextFileSync(pathOf("s")).replace("us-0", "ux-0"));
  await talk("s", [["two", "2"]], { first: 1 });
  equal(texts("s"), ["one", long, "two", "2"]);
});

Deno.test("a transcript that was written anew, and is no shorter, loses no row", async () => {
  const { talk, pathOf, texts } = await remembering();
  await talk("s", [["one", "1"]]);
  Deno.writeTextFileSync(pathOf("s"), transcript("s", [["two", "2"]], { first: 1 }));
  await talk("s", [["three", "3"]], { first: 2 });
  equal(texts("s"), ["one", "1", "two", "2", "three", "3"]);
});

Deno.test("eight sessions at once, with captures killed at random moments, lose and repeat nothing", async () => {
  const { pc, root, event, append, fire, texts } = await remembering();
  const [command, ...args] = pc.commandOf(root, "memory_capture");
  await Promise.all([..."abcdefgh"].map(async (session, index) => {
    const next = random(index + 1);
    const turns = Array.from({ length: 200 }, (_, n) => [`ask ${session}${n}`, `say ${session}${n}`]);
    for (let first = 0; first < turns.length; first += 40) {
      append(session, transcript(session, turns.slice(first, first + 40), { first }));
      const child = new Deno.Command(command, { args, clearEnv: true, env: pc.env, stdin: "piped", stdout: "null" })
        .spawn();
      await new Blob([JSON.stringify(event("Stop", session))]).stream().pipeTo(child.stdin);
      const timer = setTimeout(() => kill(child, "SIGKILL"), next(400));
      await child.status;
      clearTimeout(timer);
    }
    equal((await fire("Stop", session)).silent, true);
    return () => equal(texts(session), turns.flat());
  })).then((checks) => checks.forEach((check) => check()));
});

Deno.test("a transcript that was written anew is read from its start", async () => {
  const { talk, fire, pathOf, texts } = await remembering();
  await talk("s", [["one", "1"], ["two", "2"]]);
  Deno.writeTextFileSync(pathOf("s"), transcript("s", [["three", "3"]], { first: 2 }));
  await fire("Stop", "s");
  equal(texts("s"), ["one", "1", "two", "2", "three", "3"]);
});

Deno.test("a row that is longer than a batch is read whole", async () => {
  const { append, talk, texts } = await remembering();
  const row = { ...JSON.parse(transcript("s", [["one"]])), image: "x".repeat(5_000_000) };
  append("s", `${JSON.stringify(row)}\n`);
  await talk("s", [["two", "2"]], { first: 1 });
  equal(texts("s"), ["one", "two", "2"]);
});
