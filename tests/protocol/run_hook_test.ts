import { HOOKS } from "../../lib/protocol/manifest.ts";
import { equal, has } from "../support/assert.ts";
import { installed } from "../support/machine.ts";

const { hook } = await installed({}, "--with", "all");

const BAD_INPUTS = [
  ["empty input", "", "no event"],
  ["a cut-off event", '{"cwd": "/va', "not valid JSON"],
  ["a list", "[]", "no JSON object"],
];
const ODD_FIELDS = '{"session_id":"s","prompt":7,"tool_input":null,"tool_name":[],"cwd":null}';

for (const { name } of HOOKS) {
  Deno.test(`the hook ${name}`, async (t) => {
    for (const [input, stdin, cause] of BAD_INPUTS) {
      await t.step(`names the fault in ${input}`, async () => {
        has((await hook(name, stdin)).notice, `${name} failed`, cause);
      });
    }
    await t.step("survives fields of odd types", async () => equal((await hook(name, ODD_FIELDS)).notice, ""));
  });
}

Deno.test("an event over the limit is refused", async () => {
  has((await hook("guard", "x".repeat(65 * 1024 * 1024))).notice, "larger than 64 MB");
});
